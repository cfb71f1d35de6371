package dev.bridle.gateway.engine;

import static dev.bridle.gateway.engine.TestSource.failure;
import static dev.bridle.gateway.engine.TestSource.plan;
import static dev.bridle.gateway.engine.TestSource.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bridle.compiler.diagnostic.Code;
import dev.bridle.testkit.PostgresServer;
import dev.bridle.testkit.TestDatabase;
import dev.bridle.testkit.TestEngine;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConnectionsTest {
    @Test
    void theCallAfterARestartSucceeds() {
        try (TestSource source = new TestSource(TestEngine.POSTGRESQL)) {
            source.json("SELECT 1");
            PostgresServer.shared().restart();
            assertThat(source.json("SELECT 2")).isEqualTo("[[2]]");
        }
    }

    @Test
    void aConnectionKilledJustAfterUseIsReplaced() throws SQLException {
        try (TestSource source = new TestSource(TestEngine.POSTGRESQL);
                Connection other = source.raw.connect()) {
            String process = source.json("SELECT pg_backend_pid()").replaceAll("\\D", "");
            other.createStatement().execute("SELECT pg_terminate_backend(" + process + ", 5000)");
            assertThat(source.json("SELECT 2")).isEqualTo("[[2]]");
        }
    }

    @Test
    void aStoppedServerIsNamedAndThenFoundAgain() {
        try (TestSource source = new TestSource(TestEngine.POSTGRESQL)) {
            source.json("SELECT 1");
            PostgresServer.shared().stop();
            try {
                assertThat(failure(source.read(plan("SELECT 1"))).code()).isEqualTo(Code.SOURCE_UNAVAILABLE);
            } finally {
                PostgresServer.shared().start();
            }
            assertThat(source.json("SELECT 2")).isEqualTo("[[2]]");
        }
    }

    @Test
    void aPreparedStatementSurvivesAChangeOfType() {
        try (TestSource source = new TestSource(TestEngine.POSTGRESQL, new Capacity(1, 0))) {
            source.raw.execute("CREATE TABLE t AS SELECT 1 AS n");
            IntStream.range(0, 7).forEach(_ -> source.json("SELECT n FROM t"));
            source.raw.execute("ALTER TABLE t ALTER n TYPE text");
            assertThat(source.json("SELECT n FROM t")).isEqualTo("[[\"1\"]]");
        }
    }

    @Test
    void anAwkwardPasswordConnectsAndIsNeverShown() {
        String password = "p@ss#w/rd?:%+é";
        try (TestDatabase raw = TestEngine.POSTGRESQL.create()) {
            raw.execute("CREATE ROLE awkward LOGIN PASSWORD '" + password + "'");
            String place = raw.dsn().substring(raw.dsn().indexOf('@'));
            try (Database right = open("postgres://awkward:" + password + place);
                    Database wrong = open("postgres://awkward:" + password + "x" + place)) {
                assertThat(rows(read(right, "SELECT current_user")).json()).isEqualTo("[[\"awkward\"]]");
                assertThatThrownBy(wrong::readSchema)
                        .isInstanceOf(SourceUnavailableException.class)
                        .hasMessageContaining("password authentication failed")
                        .hasMessageNotContaining("ss#w")
                        .hasNoCause();
            }
        }
    }

    @Test
    void aMissingFileIsAnErrorAndIsNotCreated(@TempDir Path folder) {
        try (Database database = open("sqlite://" + folder.resolve("typo.db"))) {
            assertThatThrownBy(database::readSchema).hasMessageContaining("typo.db: there is no such file");
            assertThat(failure(read(database, "SELECT 1")).code()).isEqualTo(Code.SOURCE_UNAVAILABLE);
        }
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aFileNameIsNotReadAsAUri(@TempDir Path folder) throws Exception {
        Path file = Files.createFile(folder.resolve("a b#1%20.db"));
        try (Database database = open("sqlite://" + file)) {
            assertThat(rows(read(database, "SELECT count(*) FROM sqlite_schema"))
                            .json())
                    .isEqualTo("[[0]]");
        }
    }

    private static Database open(String dsn) {
        return new Database(Dsn.parse(dsn, Path.of("")), new MaskKey(TestSource.KEY));
    }

    private static ReadOutcome read(Database database, String sql) {
        return database.read(plan(sql), new ReadLimits(Duration.ofSeconds(30), 100), new Cancellation());
    }
}
