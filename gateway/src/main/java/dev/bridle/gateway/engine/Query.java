package dev.bridle.gateway.engine;

import dev.bridle.compiler.Compilation;
import dev.bridle.compiler.render.Parameter;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Optional;

/** One plan on its way through JDBC. */
final class Query {
    private static final String CONNECTION_ERRORS = "08";

    private final Engine engine;
    private final MaskKey maskKey;
    private final Compilation.Plan plan;
    private final long maxResultBytes;
    private final Deadline deadline;

    Query(Engine engine, MaskKey maskKey, Compilation.Plan plan, long maxResultBytes, Deadline deadline) {
        this.engine = engine;
        this.maskKey = maskKey;
        this.plan = plan;
        this.maxResultBytes = maxResultBytes;
        this.deadline = deadline;
    }

    ReadOutcome run(Connection connection) throws SQLException {
        engine.beforeRead(connection, plan.statement(), deadline.timeout());
        try (PreparedStatement statement =
                connection.prepareStatement(plan.statement().sql())) {
            try {
                return answer(statement);
            } catch (SQLException e) {
                if (String.valueOf(e.getSQLState()).startsWith(CONNECTION_ERRORS)) {
                    // A driver that gave up in the middle of a row would take the rest of it for the next reply.
                    connection.abort(Runnable::run);
                }
                throw e;
            }
        }
    }

    private ReadOutcome answer(PreparedStatement statement) throws SQLException {
        bind(statement);
        statement.setFetchSize(engine.fetchSize(plan.rowCap(), maxResultBytes));
        ResultSet result = statement.executeQuery();
        ReadOutcome outcome =
                new RowWriter(engine, result, plan.columns()).write(plan.rowCap(), maxResultBytes, deadline);
        // Warnings follow the last row. After an error, the result is closed with its statement.
        result.close();
        // An interrupted statement can end without an error, as if it had no more rows.
        if (deadline.hasPassed()) {
            return deadline.fault().outcome();
        }
        return engine.silentLoss(statement).map(Fault::outcome).orElse(outcome);
    }

    /**
     * What the engine says against the statement when it only describes it. No row is read for that, so these words
     * cannot quote one, which an error's number alone would not prove (P4).
     */
    Optional<String> objection(Connection connection, Fault fault) {
        try {
            connection.rollback();
            try (PreparedStatement statement =
                    connection.prepareStatement(plan.statement().sql())) {
                bind(statement);
                engine.describe(statement);
            }
            return Optional.empty();
        } catch (SQLException e) {
            return engine.classify(e) == fault ? Optional.of(engine.wording(e)) : Optional.empty();
        }
    }

    private void bind(PreparedStatement statement) throws SQLException {
        int index = 0;
        for (Parameter parameter : plan.statement().parameters()) {
            index++;
            switch (parameter) {
                case Parameter.Text(String text) -> engine.bindText(statement, index, text);
                case Parameter.Whole(long number) when number == (int) number -> statement.setInt(index, (int) number);
                case Parameter.Whole(long number) -> statement.setLong(index, number);
                case Parameter.Pad pad -> statement.setBytes(index, maskKey.pad(pad));
            }
        }
    }
}
