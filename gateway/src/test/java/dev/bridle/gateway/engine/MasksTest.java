package dev.bridle.gateway.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.compiler.render.Parameter;
import dev.bridle.testkit.TestEngine;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MasksTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'martin@example.com' | "m***in@example.com"
            'anna@example.com'   | "***@example.com"
            'martin@localhost'   | "m***st"
            'a@b@example.com'    | "a***om"
            '😀bcd😀'            | "😀***d😀"
            '😀😀😀😀'           | "***"
            ''                   | "***"
            123456               | "1***56"
            x'0102030405'        | "***"
            NULL                 | null
            """)
    void sqliteMasksPartly(String value, String masked) {
        try (TestSource source = new TestSource(TestEngine.SQLITE)) {
            assertThat(source.json("SELECT bridle_mask_partial(" + value + ")")).isEqualTo("[[" + masked + "]]");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'é😀'   | é😀
            12.50   | 12.5
            3.0     | 3
            1e20    | 100000000000000000000
            7       | 7
            x'6162' | ab
            x''     | ``
            """)
    void sqliteHashesTheValuesText(String value, String text) throws Exception {
        try (TestSource source = new TestSource(TestEngine.SQLITE)) {
            assertThat(source.json("SELECT bridle_mask_hash(" + value + ")"))
                    .isEqualTo("[[\"h_" + hmac(text).substring(0, 16) + "\"]]");
        }
    }

    @Test
    void thePadsGiveTheSameHmacOnPostgres() throws Exception {
        try (TestSource source = new TestSource(TestEngine.POSTGRESQL)) {
            String sql = "SELECT encode(sha256(? || sha256(? || convert_to('é😀', 'UTF8'))), 'hex')";
            assertThat(source.json(sql, Parameter.Pad.OUTER, Parameter.Pad.INNER))
                    .isEqualTo("[[\"" + hmac("é😀") + "\"]]");
        }
    }

    @Test
    void aViewInTheFileCannotUseTheKey() {
        try (TestSource source = new TestSource(TestEngine.SQLITE)) {
            source.raw.execute("CREATE VIEW oracle AS SELECT bridle_mask_hash('guess') AS h");
            assertThat(source.read(TestSource.plan("SELECT h FROM oracle"))).isInstanceOf(ReadOutcome.Failed.class);
        }
    }

    private static String hmac(String text) throws Exception {
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(TestSource.KEY, "HmacSHA256"));
        return HexFormat.of().formatHex(mac.doFinal(text.getBytes(StandardCharsets.UTF_8)));
    }
}
