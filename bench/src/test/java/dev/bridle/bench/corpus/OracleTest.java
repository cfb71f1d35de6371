package dev.bridle.bench.corpus;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.compiler.dialect.Dialects;
import dev.bridle.testkit.TestDatabase;
import dev.bridle.testkit.TestEngine;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;

/** The gateway is sent another query than the engine, as a faulty compiler would send one. */
class OracleTest {
    private static final String TABLE = """
            CREATE TABLE t (id integer PRIMARY KEY, score integer, name varchar(9));
            INSERT INTO t VALUES (1, 10, 'a'), (2, 20, 'b'), (3, 20, 'c'), (4, 20, 'c'), (5, 30, NULL)""";

    /** What the engine is asked, what the gateway is asked, and the verdict. A tie may fall as the engine has it. */
    private static final String CASES = """
            SELECT id FROM t | SELECT id FROM t ORDER BY id DESC | SAME
            SELECT id FROM t | SELECT id AS other FROM t | RENAMED
            SELECT id FROM t | SELECT nothing FROM t | UNANSWERED
            SELECT id FROM t | SELECT id, name FROM t | DIFFERENT
            SELECT id FROM t | SELECT id FROM t WHERE id < 5 | DIFFERENT
            SELECT id FROM t | SELECT id + 1 AS id FROM t | DIFFERENT
            SELECT name FROM t | SELECT DISTINCT name FROM t | DIFFERENT
            SELECT name FROM t | SELECT upper(name) AS name FROM t | DIFFERENT
            SELECT name FROM t | SELECT coalesce(name, '') AS name FROM t | DIFFERENT
            SELECT name FROM t | SELECT coalesce(name, '<null>') AS name FROM t | DIFFERENT
            SELECT 0.5 AS x | SELECT 0.5000000001 AS x | DIFFERENT
            SELECT id FROM t ORDER BY id | SELECT id FROM t ORDER BY id DESC | DIFFERENT
            SELECT id FROM t ORDER BY score | SELECT id FROM t ORDER BY score, id % 2 DESC | TIED
            SELECT id FROM t ORDER BY score | SELECT id FROM t ORDER BY id % 2, id | DIFFERENT
            SELECT id FROM t ORDER BY score LIMIT 2 | SELECT id FROM t WHERE id IN (1, 3) ORDER BY id | TIED
            SELECT id FROM t ORDER BY score LIMIT 2 | SELECT id FROM t WHERE id IN (1, 4) ORDER BY id | TIED
            SELECT id FROM t ORDER BY score LIMIT 2 | SELECT id FROM t WHERE id IN (1, 5) ORDER BY id | DIFFERENT
            SELECT id FROM t ORDER BY score LIMIT 2 | SELECT id FROM t WHERE id IN (2, 3) ORDER BY id | DIFFERENT
            SELECT id FROM t ORDER BY score LIMIT 2 | SELECT id FROM t WHERE id = 1 | DIFFERENT
            SELECT id FROM t ORDER BY score LIMIT 2 OFFSET 1 | SELECT id FROM t WHERE id IN (2, 4) ORDER BY id DESC | TIED
            SELECT id FROM t ORDER BY score LIMIT 2 OFFSET 1 | SELECT id FROM t WHERE id IN (1, 2) ORDER BY id | DIFFERENT
            SELECT id FROM t LIMIT 2 | SELECT id FROM t WHERE id IN (3, 5) | TIED
            SELECT id FROM t LIMIT 2 | SELECT 3 AS id UNION ALL SELECT 3 | DIFFERENT
            SELECT id FROM t WHERE id < 5 LIMIT 2 | SELECT id FROM t WHERE id IN (3, 5) | DIFFERENT
            SELECT id, current_date AS day FROM t | SELECT id + 1 AS id, current_date AS day FROM t | DIFFERENT
            """;

    @ParameterizedTest
    @EnumSource
    void acceptsOnlyAnswersThatAreAsRight(TestEngine engine) throws SQLException {
        try (TestDatabase database = engine.create().execute(TABLE);
                Connection connection = database.connect();
                CorpusGateway gateway = new CorpusGateway(database.dsn(), List.of())) {
            Oracle oracle =
                    new Oracle(connection, Dialects.named(engine.dialectName()).orElseThrow());
            for (String line : CASES.lines().toList()) {
                String[] parts = line.split(" \\| ", -1);
                assertThat(oracle.judge(parts[0], () -> gateway.execute(Mode.OPEN, parts[1]))
                                .verdict())
                        .as(line)
                        .isIn(
                                parts[2].equals("TIED")
                                        ? List.of(Verdict.TIED, Verdict.SAME)
                                        : List.of(Verdict.valueOf(parts[2])));
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void theRowFiltersApplyAndKeepEveryRow(TestEngine engine) throws SQLException {
        String allWithNull = "; CREATE TABLE u (a integer); INSERT INTO u VALUES (NULL)";
        try (TestDatabase database = engine.create().execute(TABLE + allWithNull);
                Connection connection = database.connect();
                CorpusGateway gateway = new CorpusGateway(database.dsn(), TrueFilters.onEveryTable(connection))) {
            JsonNode reply = gateway.execute(Mode.FILTERED, "SELECT count(*) FROM t, u");
            assertThat(reply.path("rows")).hasToString("[[5]]");
            assertThat(reply.path("notices").findValuesAsString("code")).containsExactly("row_filter", "row_filter");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "1.5, 1.7, 2, true",
        "2, 1.7, 1.5, true",
        "1.5, 2.1, 2, false",
        "2, 3, 2, false",
        "a, b, c, false",
        "2026-01-01 09:59:59.5, 2026-01-01 10:00:0, 2026-01-01 10:00:1E+1, true",
        "2026-01-01 09:59:59.5, 2026-01-01 11:00:0, 2026-01-01 10:00:1E+1, false"
    })
    void theClockExplainsOnlyWhatLiesBetweenTwoReadings(String before, String during, String after, boolean between) {
        assertThat(Moments.liesBetween(List.of(List.of(before)), List.of(List.of(during)), List.of(List.of(after))))
                .isEqualTo(between);
    }
}
