package dev.bridle.gateway;

import static dev.bridle.gateway.Harness.EVERYTHING;
import static dev.bridle.gateway.Harness.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.compiler.access.Treatment;
import dev.bridle.testkit.TestDatabase;
import dev.bridle.testkit.TestEngine;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** The masks in MySQL's SQL against those in Java, which SQLite runs, under one key. */
class MySqlMasksTest {
    private static final String ROWS = """
            INSERT INTO people VALUES (1, 'a', 'martin@example.com', 'éric', 12.50, 7, 5),
                (2, 'b', '😀bcd😀', 'anna@example.com', 3, 123456, 200), (3, 'c', NULL, '', 0, 0, 0)""";

    @TempDir
    Path state;

    @ParameterizedTest
    @CsvSource({"MYSQL, MASK_HASH", "MYSQL, MASK_PARTIAL", "MARIADB, MASK_HASH", "MARIADB, MASK_PARTIAL"})
    void agreeWhateverTheColumnsTypeAndCollation(TestEngine engine, Treatment mask) {
        try (TestDatabase sqlite = TestEngine.SQLITE.create();
                TestDatabase server = engine.create().execute("ALTER DATABASE COLLATE utf8mb4_unicode_ci")) {
            sqlite.execute("""
                    CREATE TABLE people (id int, code text, email text, last_name text, salary numeric, phone int, fax int);
                    """ + ROWS);
            server.execute("""
                    CREATE TABLE people (id int, code text, email text, last_name text CHARSET latin1,
                        salary decimal(6, 2) ZEROFILL, phone int ZEROFILL, fax bit(8));
                    """ + ROWS);
            for (String sql : List.of(
                    "SELECT * FROM people ORDER BY id",
                    "SELECT email FROM people WHERE id = 1 UNION ALL SELECT code FROM people WHERE id = 1")) {
                assertThat(masked(server, mask, sql)).isEqualTo(masked(sqlite, mask, sql));
            }
        }
    }

    private JsonNode masked(TestDatabase database, Treatment mask, String sql) {
        Settings settings = new Settings(
                List.of(Harness.source(database.schema(), database)),
                Harness.rules(EVERYTHING.withTagRules(Map.of("*", mask)), EVERYTHING));
        try (Harness harness = new Harness(state, settings)) {
            return rows(harness.sql(sql));
        }
    }
}
