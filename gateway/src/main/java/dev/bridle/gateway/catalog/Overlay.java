package dev.bridle.gateway.catalog;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What the configuration says about one source, to be laid over the schema read from it.
 *
 * @param autoTag whether columns without explicit tags are tagged by their names
 * @param tables by name, with or without the schema
 * @param filtered what any role or agent filters rows by; a table that this source has never had is ignored
 */
public record Overlay(boolean autoTag, Map<String, TableOverlay> tables, List<FilteredColumn> filtered) {
    public static final Overlay AUTOMATIC = new Overlay(true, Map.of(), List.of());

    public Overlay {
        tables = Collections.unmodifiableMap(new LinkedHashMap<>(tables));
        filtered = List.copyOf(filtered);
    }
}
