package dev.bridle.gateway.catalog;

import dev.bridle.compiler.schema.TableName;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * What the configuration says about one source, to be laid over the schema read from it.
 *
 * @param autoTag whether columns without explicit tags are tagged by their names
 * @param tables by name, with or without the schema
 * @param filtered the row filters that name a table plainly; one that this source has never had is ignored
 * @param rowFiltered whether any other row filter, such as one with a glob, can apply to a table
 */
public record Overlay(
        boolean autoTag,
        Map<String, TableOverlay> tables,
        List<FilteredColumn> filtered,
        Predicate<TableName> rowFiltered) {
    public static final Overlay AUTOMATIC = new Overlay(true, Map.of(), List.of(), _ -> false);

    public Overlay {
        tables = Collections.unmodifiableMap(new LinkedHashMap<>(tables));
        filtered = List.copyOf(filtered);
    }
}
