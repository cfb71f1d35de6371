package dev.bridle.gateway;

import dev.bridle.compiler.dialect.Allowances;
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
 * @param allowances the functions, types and operators that its callers may use beside the built-in ones
 */
public record SourceSettings(
        String name, Dsn dsn, boolean autoTag, Map<String, TableOverlay> tables, Allowances allowances) {
    public SourceSettings {
        tables = Collections.unmodifiableMap(new LinkedHashMap<>(tables));
    }

    public SourceSettings(String name, Dsn dsn, boolean autoTag, Map<String, TableOverlay> tables) {
        this(name, dsn, autoTag, tables, Allowances.NONE);
    }
}
