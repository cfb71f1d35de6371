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
    private static final int SMALLEST_BATCH = 32;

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
        try (PreparedStatement statement =
                connection.prepareStatement(plan.statement().sql())) {
            bind(statement);
            statement.setFetchSize(fetchSize());
            try (ResultSet result = statement.executeQuery()) {
                return new RowWriter(engine, result, plan.columns()).write(plan.rowCap(), maxResultBytes, deadline);
            }
        }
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
                statement.getParameterMetaData();
            }
            return Optional.empty();
        } catch (SQLException e) {
            return engine.classify(e) == fault ? Optional.of(engine.wording(e)) : Optional.empty();
        }
    }

    /**
     * As many rows as the driver can hold if each fills a whole reply. When that is all of them no cursor is used,
     * since one costs round trips and rules out parallel plans.
     */
    private int fetchSize() {
        int batch = (int) Math.max(SMALLEST_BATCH, Engine.MAX_BUFFERED_BYTES / maxResultBytes);
        return batch > plan.rowCap() ? 0 : batch;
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
