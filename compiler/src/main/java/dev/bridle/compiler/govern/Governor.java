package dev.bridle.compiler.govern;

import dev.bridle.compiler.bind.Bound;
import dev.bridle.compiler.diagnostic.Diagnostics;
import dev.bridle.compiler.dialect.Dialect;
import dev.bridle.compiler.dialect.Fact;
import dev.bridle.compiler.tree.From;
import dev.bridle.compiler.tree.Outline;
import dev.bridle.compiler.tree.Query;
import dev.bridle.compiler.tree.Trees;

/** Compiles the grants into a statement: the group floor, row filters, fences, masks and the row cap. */
public final class Governor {
    private Governor() {}

    /** @throws Refusal if this or any earlier stage has reported a violation */
    public static Governed govern(Bound statement, int maxRows, Dialect dialect, Trees trees, Diagnostics diagnostics) {
        trees.budget().beginStage("govern");
        if (!statement.isComplete()) {
            diagnostics.refuseIfAny();
        }
        Failures failures = new Failures(statement, dialect, trees);
        Restrictions restrictions = new Restrictions(statement, dialect, trees, diagnostics);
        Query query = statement.query();
        boolean floored = statement.scans().stream().anyMatch(GroupFloor::protects);
        Outline outline = statement.outline();
        Fences fences = new Fences(statement, outline, failures, dialect, trees);
        if (floored) {
            BelowFloor below = new BelowFloor(failures, outline, dialect, trees);
            query = new GroupFloor(statement, below, restrictions, dialect, trees, diagnostics).apply(query);
        }
        int rowCap = maxRows;
        for (From.Scan scan : statement.scans()) {
            rowCap = Math.min(rowCap, scan.grant().maxRows());
        }
        query = new LateMasks(statement, restrictions, dialect, trees)
                .apply(RowCap.apply(query, rowCap, statement, dialect));
        query = restrictions.apply(query, fences);
        if (dialect.has(Fact.MEMBERSHIPS_LOSE_CONDITIONS) && (floored || fences.anyFenced())) {
            query = Memberships.withSecondTables(query, statement.names(), trees);
        }
        diagnostics.refuseIfAny();
        return new Governed(query, rowCap);
    }
}
