package dev.bridle.compiler.schema;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A table or view that statements may name.
 *
 * @param partitionBy the column that every read must bound, if there is one
 */
public record Table(
        TableName name,
        List<Column> columns,
        Keys keys,
        Entity entity,
        @Nullable String partitionBy) {
    public Table {
        columns = List.copyOf(columns);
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
