package dev.bridle.gateway;

import dev.bridle.gateway.catalog.TableOverlay;
import dev.bridle.gateway.engine.Dsn;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * One database to serve.
 *
 * @param autoTag whether columns without explicit tags are tagged by their names
 * @param tables by name, with or without the schema
 */
public record SourceSettings(String name, Dsn dsn, boolean autoTag, Map<String, TableOverlay> tables) {
    public SourceSettings {
        tables = Collections.unmodifiableMap(new LinkedHashMap<>(tables));
    }
}
