package dev.bridle.gateway.read;

import dev.bridle.compiler.schema.TableName;
import dev.bridle.gateway.catalog.Catalog;
import dev.bridle.gateway.policy.PairAuthority;
import dev.bridle.gateway.read.Sources.Reached;
import dev.bridle.gateway.tool.Trail;
import java.util.List;

/** Tells the audit record why a table that exists was answered as unknown. */
final class HiddenTables {
    private HiddenTables() {}

    static void explain(String name, Reached reached, PairAuthority authority, Trail trail) {
        Catalog catalog = reached.facts().catalog();
        TableName known = catalog.resolve(name).orElse(null);
        if (known == null) {
            return;
        }
        trail.table(known, List.of());
        catalog.schema()
                .table(known)
                .ifPresentOrElse(
                        table -> authority.explainHiding(table, trail::untold),
                        () -> trail.untold("table_withheld", known + " is hidden from everyone, or has vanished"));
    }
}
