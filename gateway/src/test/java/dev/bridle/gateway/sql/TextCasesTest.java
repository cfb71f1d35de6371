package dev.bridle.gateway.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.testkit.Checkout;
import dev.bridle.testkit.ComparableRows;
import dev.bridle.testkit.TestDatabase;
import dev.bridle.testkit.TestEngine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Runs the {@link TextCase}s of {@code src/test/sql} through the gateway, on every real engine. */
class TextCasesTest {
    @TempDir
    Path folder;

    @TestFactory
    Stream<DynamicContainer> cases() throws IOException {
        try (Stream<Path> files = Files.list(Checkout.root().resolve("gateway/src/test/sql"))) {
            List<TextCase> cases =
                    files.sorted().flatMap(file -> TextCase.read(file).stream()).toList();
            return Arrays.stream(TestEngine.values())
                    .map(engine -> DynamicContainer.dynamicContainer(
                            engine.dialectName(), Stream.of(engine).flatMap(each -> tests(each, cases))));
        }
    }

    private Stream<DynamicTest> tests(TestEngine engine, List<TextCase> cases) {
        Shops shops = new Shops(engine, folder.resolve(engine.name()));
        return cases.stream()
                .filter(test -> test.engines().isEmpty() || test.engines().contains(engine.dialectName()))
                .flatMap(test -> test.agents().stream().map(agent -> {
                    String name = test.place() + " as " + agent + " on " + engine.dialectName();
                    return DynamicTest.dynamicTest(name, () -> check(name, test, agent, shops));
                }))
                .onClose(shops::close);
    }

    private static void check(String name, TextCase test, String agent, Shops shops) throws SQLException {
        JsonNode reply = shops.world.sql(agent, test.sql());
        TestDatabase oracle = agent.equals("support") ? shops.visible : shops.whole;
        String about = name + "\n" + test.sql() + "\n" + reply;
        for (String expectation : test.expectations()) {
            String[] parts = expectation.split(" ", 2);
            String rest = parts.length > 1 ? parts[1] : "";
            switch (parts[0]) {
                case "same" -> checkRows(about, reply, oracle, test.sql(), true);
                case "like" -> checkRows(about, reply, oracle, rest, false);
                case "rows" -> assertThat(reply.path("rows")).as(about).isEqualTo(ComparableRows.parse(rest));
                case "refused", "failed" -> checkViolations(about, reply, parts[0], rest, test);
                case "twin" -> shops.assertTwinAgrees(agent, test.sql(), reply);
                case "says" -> assertThat(reply.toString()).as(about).contains(rest);
                case "omits" -> assertThat(reply.toString()).as(about).doesNotContain(rest);
                case "notices" ->
                    assertThat(String.join(" ", codes(reply, "notices")))
                            .as(about)
                            .isEqualTo(rest.replace("none", ""));
                case "ok" ->
                    assertThat(reply.path("status").asString()).as(about).isEqualTo("ok");
                default -> throw new IllegalArgumentException(name + ": unknown expectation " + expectation);
            }
        }
    }

    private static void checkViolations(String about, JsonNode reply, String status, String codes, TextCase test) {
        assertThat(reply.path("status").asString() + " " + String.join(" ", codes(reply, "violations")))
                .as(about)
                .isEqualTo(status + " " + codes);
        List<String> places = new ArrayList<>();
        for (JsonNode violation : reply.path("violations")) {
            assertThat(violation.path("hint").asString()).as(about).isNotBlank();
            int start = violation.path("span").path(0).asInt(0);
            places.add(start + ":"
                    + test.sql().substring(start, violation.path("span").path(1).asInt(0)));
        }
        if (!test.marked().isEmpty()) {
            assertThat(places).as(about).isEqualTo(test.marked());
        }
    }

    private static void checkRows(String about, JsonNode reply, TestDatabase oracle, String sql, boolean withNames)
            throws SQLException {
        assertThat(reply.path("status").asString()).as(about).isEqualTo("ok");
        try (Connection connection = oracle.connect();
                Statement statement = connection.createStatement()) {
            if (oracle.dsn().startsWith("postgres")) {
                statement.execute("SET TIME ZONE 'UTC'");
            }
            ComparableRows actual = ComparableRows.ofReply(reply);
            ComparableRows expected = ComparableRows.ofQuery(connection, sql, reply);
            assertThat(expected.rows())
                    .as("the oracle must have rows: " + about)
                    .isNotEmpty();
            if (sql.lines().anyMatch(line -> line.startsWith("ORDER BY"))) {
                assertThat(actual.rows()).as(about).isEqualTo(expected.rows());
            } else {
                assertThat(actual.sorted()).as(about).isEqualTo(expected.sorted());
            }
            if (withNames) {
                assertThat(actual.names()).as(about).isEqualTo(expected.names());
            }
        }
    }

    private static List<String> codes(JsonNode reply, String property) {
        return reply.path(property)
                .valueStream()
                .map(item -> item.path("code").asString())
                .toList();
    }
}
