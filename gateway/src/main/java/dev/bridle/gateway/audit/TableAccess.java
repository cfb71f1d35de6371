package dev.bridle.gateway.audit;

import java.util.List;

/** A table that a call named, as {@code schema.table}, and the columns that it used in any way. */
public record TableAccess(String table, List<String> columns) {
    public TableAccess {
        columns = List.copyOf(columns);
    }
}
