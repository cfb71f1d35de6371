package dev.bridle.gateway.catalog;

import dev.bridle.compiler.schema.TableName;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * What the configuration says about one source, to be laid over the schema read from it.
 *
 * @param autoTag whether columns without explicit tags are tagged by their names
 * @param tables by name, with or without the schema
 * @param filtered the row filters that name a table plainly; one that this source has never had is ignored
 * @param testedColumns the columns that any row filter, such as one with a glob, can test in a table
 */
public record Overlay(
        boolean autoTag,
        Map<String, TableOverlay> tables,
        List<FilteredColumn> filtered,
        Function<TableName, List<String>> testedColumns) {
    public static final Overlay AUTOMATIC = new Overlay(true, Map.of(), List.of(), _ -> List.of());

    public Overlay {
        tables = Collections.unmodifiableMap(new LinkedHashMap<>(tables));
        filtered = List.copyOf(filtered);
    }
}
