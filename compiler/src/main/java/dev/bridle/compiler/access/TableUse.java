package dev.bridle.compiler.access;

import dev.bridle.compiler.schema.Table;
import java.util.List;

/**
 * How a statement uses one table's columns, traced through aliases, ordinals, CTEs and set operations (P2).
 *
 * @param columns those passed on unchanged
 * @param keyColumns those grouped, counted or joined to a column that is treated alike
 * @param predicateColumns those filtered, sorted or computed with
 */
public record TableUse(Table table, List<String> columns, List<String> keyColumns, List<String> predicateColumns) {
    public TableUse {
        columns = List.copyOf(columns);
        keyColumns = List.copyOf(keyColumns);
        predicateColumns = List.copyOf(predicateColumns);
    }
}
