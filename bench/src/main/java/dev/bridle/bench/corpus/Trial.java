package dev.bridle.bench.corpus;

import dev.bridle.compiler.dialect.Dialects;
import dev.bridle.testkit.TestDatabase;
import dev.bridle.testkit.TestEngine;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import tools.jackson.databind.JsonNode;

/** One database's queries on one engine. */
record Trial(TestEngine engine, CorpusDatabase database) {
    List<Finding> run() throws SQLException, InterruptedException {
        try (TestDatabase loaded = engine.create().execute(database.script().get());
                Connection connection = loaded.connect();
                CorpusGateway gateway = new CorpusGateway(loaded.dsn(), TrueFilters.onEveryTable(connection))) {
            Oracle oracle =
                    new Oracle(connection, Dialects.named(engine.dialectName()).orElseThrow());
            List<Finding> findings = new ArrayList<>();
            for (CorpusQuery query : database.queries()) {
                if (Thread.interrupted()) {
                    throw new InterruptedException("another trial failed");
                }
                findings.add(examine(query, oracle, gateway));
            }
            return findings;
        }
    }

    private static Finding examine(CorpusQuery query, Oracle oracle, CorpusGateway gateway) throws SQLException {
        String sql = query.sql();
        Optional<String> error = oracle.rejection(sql);
        if (error.isPresent()) {
            JsonNode reply = gateway.execute(Mode.OPEN, sql);
            boolean caught = reply.path("status").asString().equals("refused")
                    && reply.path("violations").valueStream().anyMatch(violation -> violation.has("span"));
            return new Finding.Rejected(query, error.get(), caught, reply.has("rows"));
        }
        return new Finding.Accepted(
                query,
                oracle.judge(sql, () -> gateway.execute(Mode.OPEN, sql)),
                oracle.judge(sql, () -> gateway.execute(Mode.FILTERED, sql)),
                effectsOfGuards(sql, oracle, gateway));
    }

    private static Set<String> effectsOfGuards(String sql, Oracle oracle, CorpusGateway gateway) throws SQLException {
        JsonNode reply = gateway.execute(Mode.GUARDED, sql);
        Set<String> effects = new TreeSet<>();
        for (JsonNode violation : reply.path("violations")) {
            effects.add(reply.path("status").asString() + ": "
                    + violation.path("code").asString());
        }
        for (JsonNode notice : reply.path("notices")) {
            effects.add("notice: " + notice.path("code").asString());
        }
        if (reply.path("truncated").asBoolean(false)) {
            effects.add("changed: truncated");
        } else if (!reply.path("notices").isEmpty()
                && oracle.judge(sql, () -> gateway.execute(Mode.GUARDED, sql)).verdict() == Verdict.DIFFERENT) {
            effects.add("changed: other rows, with a notice");
        }
        return effects;
    }
}
