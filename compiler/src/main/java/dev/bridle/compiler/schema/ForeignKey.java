package dev.bridle.compiler.schema;

import java.util.List;

/** Columns that refer, in order, to {@code targetColumns} of {@code target}. */
public record ForeignKey(List<String> columns, TableName target, List<String> targetColumns) {
    public ForeignKey {
        columns = List.copyOf(columns);
        targetColumns = List.copyOf(targetColumns);
        if (columns.isEmpty() || columns.size() != targetColumns.size()) {
            throw new IllegalArgumentException("a foreign key pairs each column with one of " + target);
        }
    }
}
