package dev.bridle.compiler.schema;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A table or view that statements may name.
 *
 * @param partitionBy the column that every read must bound, if there is one
 * @param isView whether a query stands behind it, whose parts an optimiser may mingle with the caller's (P3)
 */
public record Table(
        TableName name,
        List<Column> columns,
        Keys keys,
        Entity entity,
        @Nullable String partitionBy,
        boolean isView) {
    public Table {
        columns = List.copyOf(columns);
    }

    public Table(TableName name, List<Column> columns, Keys keys, Entity entity, @Nullable String partitionBy) {
        this(name, columns, keys, entity, partitionBy, false);
    }

    public Table(TableName name, List<Column> columns, Keys keys) {
        this(name, columns, keys, Entity.byDefault(keys), null);
    }

    /** The column with exactly this name. */
    public Optional<Column> column(String columnName) {
        return columns.stream()
                .filter(column -> column.name().equals(columnName))
                .findFirst();
    }
}
