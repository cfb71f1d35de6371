package dev.bridle.gateway.engine;

import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.Objects;
import java.util.regex.Pattern;
import javax.crypto.Mac;
import org.sqlite.Function;
import org.sqlite.core.Codes;

/** The masks that rendered SQL calls on SQLite. Each must agree with the SQL that other engines are given. */
final class SqliteMasks {
    /** SQLITE_DIRECTONLY: a view or trigger in the file cannot call the function. */
    private static final int DIRECT_ONLY = 0x80000;

    private static final String STARS = "***";

    private SqliteMasks() {}

    static void register(Connection connection, MaskKey key) throws SQLException {
        int flags = Function.FLAG_DETERMINISTIC | DIRECT_ONLY;
        Function.create(connection, "bridle_mask_hash", new Hash(key.newMac()), 1, flags);
        Function.create(connection, "bridle_mask_partial", new Partial(), 1, flags);
    }

    private abstract static class Mask extends Function {
        abstract String maskText(String text);

        abstract String maskBinary(byte[] bytes);

        @Override
        protected final void xFunc() throws SQLException {
            switch (value_type(0)) {
                case Codes.SQLITE_NULL -> result();
                // An empty blob arrives as null.
                case Codes.SQLITE_BLOB -> result(maskBinary(Objects.requireNonNullElse(value_blob(0), new byte[0])));
                case Codes.SQLITE_FLOAT -> result(maskText(plain(value_double(0))));
                default -> result(maskText(value_text(0)));
            }
        }

        private static String plain(double number) {
            return Double.isFinite(number)
                    ? BigDecimal.valueOf(number).stripTrailingZeros().toPlainString()
                    : Double.toString(number);
        }
    }

    private static final class Hash extends Mask {
        private static final int SHOWN_BYTES = 8;

        private final Mac mac;

        Hash(Mac mac) {
            this.mac = mac;
        }

        @Override
        String maskText(String text) {
            return maskBinary(text.getBytes(StandardCharsets.UTF_8));
        }

        @Override
        String maskBinary(byte[] bytes) {
            return "h_" + HexFormat.of().formatHex(mac.doFinal(bytes), 0, SHOWN_BYTES);
        }
    }

    private static final class Partial extends Mask {
        private static final Pattern EMAIL = Pattern.compile("[^@]++@[A-Za-z0-9-]++(?:[.][A-Za-z0-9-]++)++");
        private static final int LONGEST_HIDDEN_WHOLE = 4;

        @Override
        String maskText(String text) {
            int end = EMAIL.matcher(text).matches() ? text.indexOf('@') : text.length();
            if (text.codePointCount(0, end) <= LONGEST_HIDDEN_WHOLE) {
                return STARS + text.substring(end);
            }
            return text.substring(0, text.offsetByCodePoints(0, 1))
                    + STARS
                    + text.substring(text.offsetByCodePoints(end, -2));
        }

        @Override
        String maskBinary(byte[] bytes) {
            return STARS;
        }
    }
}
