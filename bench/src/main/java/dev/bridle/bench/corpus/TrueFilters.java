package dev.bridle.bench.corpus;

import dev.bridle.compiler.access.Filter;
import dev.bridle.gateway.policy.RowRule;
import dev.bridle.gateway.policy.TablePattern;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Row filters that keep every row because of the data, which the compiler cannot know, so it governs in full. */
final class TrueFilters {
    private TrueFilters() {}

    static List<RowRule> onEveryTable(Connection connection) throws SQLException {
        List<RowRule> rules = new ArrayList<>();
        try (ResultSet tables =
                connection.getMetaData().getTables(connection.getCatalog(), null, "%", new String[] {"TABLE"})) {
            while (tables.next()) {
                TablePattern table =
                        new TablePattern(null, tables.getString("TABLE_SCHEM"), tables.getString("TABLE_NAME"));
                rules.add(new RowRule(table, filter(connection, table)));
            }
        }
        return rules;
    }

    /** Takes the last column without a NULL: the first is mostly a key, on which the engine would drop the test. */
    private static Filter filter(Connection connection, TablePattern table) throws SQLException {
        String quote = connection.getMetaData().getIdentifierQuoteString();
        String name = Stream.of(table.schema(), table.table())
                .filter(Objects::nonNull)
                .map(part -> quote + part + quote)
                .collect(Collectors.joining("."));
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery("SELECT * FROM " + name)) {
            int columns = rows.getMetaData().getColumnCount();
            BitSet withNull = new BitSet();
            while (rows.next()) {
                for (int column = 1; column <= columns; column++) {
                    if (rows.getString(column) == null) {
                        withNull.set(column);
                    }
                }
            }
            int full = withNull.previousClearBit(columns);
            return full > 0
                    ? new Filter(rows.getMetaData().getColumnName(full), Filter.Operator.NOT_NULL, List.of())
                    : new Filter(rows.getMetaData().getColumnName(1), Filter.Operator.NOT_IN, List.of());
        }
    }
}
