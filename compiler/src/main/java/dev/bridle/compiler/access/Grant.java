package dev.bridle.compiler.access;

import dev.bridle.compiler.schema.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What a caller may see of one table.
 *
 * @param columns by exact name; a column that is not listed is denied
 * @param rowFilters all of which a row must pass
 */
public record Grant(Map<String, Treatment> columns, List<RowFilter> rowFilters, int maxRows, int minGroupSize) {
    public Grant {
        columns = Map.copyOf(columns);
        rowFilters = List.copyOf(rowFilters);
    }

    /** Every row and column, as stored. */
    public static Grant whole(Table table) {
        Map<String, Treatment> columns = new HashMap<>();
        table.columns().forEach(column -> columns.put(column.name(), Treatment.ALLOW));
        return new Grant(columns, List.of(), Integer.MAX_VALUE, 1);
    }

    public Treatment treatment(String column) {
        return columns.getOrDefault(column, Treatment.DENY);
    }
}
