package dev.bridle.compiler.govern;

import dev.bridle.compiler.bind.Bound;
import dev.bridle.compiler.diagnostic.Diagnostics;
import dev.bridle.compiler.dialect.Dialect;
import dev.bridle.compiler.tree.From;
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
        Failures failures = new Failures(dialect, statement.types());
        Restrictions restrictions = new Restrictions(statement, dialect, trees, diagnostics);
        Query query = statement.query();
        Fences fences = new Fences(statement, failures, dialect, trees);
        if (statement.scans().stream().anyMatch(GroupFloor::protects)) {
            query = new GroupFloor(statement, failures, restrictions, dialect, trees, diagnostics).apply(query);
        }
        query = restrictions.apply(query, fences);
        diagnostics.refuseIfAny();

        int rowCap = maxRows;
        for (From.Scan scan : statement.scans()) {
            rowCap = Math.min(rowCap, scan.grant().maxRows());
        }
        return new Governed(RowCap.apply(query, rowCap, statement), rowCap);
    }
}
