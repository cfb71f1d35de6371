package dev.bridle.gateway.engine;

import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.sql.DataSource;

/** Where a database is and how to log in. Its text never shows the password. */
public final class Dsn {
    private static final Pattern SCHEME = Pattern.compile("(jdbc:)?([A-Za-z0-9]+):(.*)", Pattern.DOTALL);

    private final Engine engine;

    private Dsn(Engine engine) {
        this.engine = engine;
    }

    /** Reads a DSN. A relative file name in it is relative to {@code folder}. */
    public static Dsn parse(String text, Path folder) {
        Matcher parts = SCHEME.matcher(text.strip());
        if (!parts.matches()) {
            throw unknownScheme();
        }
        boolean jdbc = parts.group(1) != null;
        String rest = parts.group(3);
        return switch (parts.group(2).toLowerCase(Locale.ROOT)) {
            case "postgres", "postgresql" -> new Dsn(new PostgresEngine(ServerAddress.parse(rest, jdbc)));
            case "mysql" -> new Dsn(new MySqlEngine(MySqlFlavour.MYSQL, ServerAddress.parse(rest, jdbc)));
            case "mariadb" -> new Dsn(new MySqlEngine(MySqlFlavour.MARIADB, ServerAddress.parse(rest, jdbc)));
            case "sqlite" -> new Dsn(new SqliteEngine(FileAddress.parse(rest, folder)));
            default -> throw unknownScheme();
        };
    }

    public String dialectName() {
        return engine.dialectName();
    }

    /** Opens plain connections, with none of the settings that a governed read pins. */
    public DataSource dataSource() {
        return new Connector(engine::connect);
    }

    Engine engine() {
        return engine;
    }

    @Override
    public String toString() {
        return engine.location();
    }

    private static InvalidDsnException unknownScheme() {
        return new InvalidDsnException(
                "a DSN looks like postgres://user:password@host:5432/database, the same with mysql:// or mariadb://,"
                        + " or sqlite:///path/to/file.db");
    }
}
