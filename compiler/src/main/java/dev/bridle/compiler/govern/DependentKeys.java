package dev.bridle.compiler.govern;

import dev.bridle.compiler.dialect.Dialect;
import dev.bridle.compiler.schema.Column;
import dev.bridle.compiler.tree.Expr;
import dev.bridle.compiler.tree.Field;
import dev.bridle.compiler.tree.From;
import dev.bridle.compiler.tree.FromClause;
import dev.bridle.compiler.tree.Relation;
import dev.bridle.compiler.tree.Select;
import dev.bridle.compiler.tree.SortKey;
import dev.bridle.compiler.tree.Trees;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Only keys and aggregates pass the group floor, so {@code SELECT p.title … GROUP BY p.id} gets the title as a key too.
 * That changes no group, and the new key is checked as any other is (G3).
 */
final class DependentKeys {
    private DependentKeys() {}

    static Select added(Select select, List<SortKey> orderBy, FromClause from, Dialect dialect, Trees trees) {
        Set<Field> missing = determined(select, from);
        List<Expr> clauses = new ArrayList<>(trees.conjuncts(select.having()));
        select.items().forEach(item -> clauses.add(item.value()));
        orderBy.forEach(key -> clauses.add(key.key()));
        List<Expr> keys = new ArrayList<>(select.groupBy());
        for (Expr clause : clauses) {
            trees.walk(clause, node -> {
                if (node instanceof Expr.ColumnRef column
                        && missing.remove(column.field())
                        && canBeGrouped(column, dialect)) {
                    keys.add(column);
                }
                return !dialect.functions().isAggregate(node);
            });
        }
        return select.withGroups(keys, select.having());
    }

    /** The ungrouped columns of the public tables whose primary key is grouped. */
    private static Set<Field> determined(Select select, FromClause from) {
        List<Field> grouped = new ArrayList<>();
        for (Expr key : select.groupBy()) {
            if (key instanceof Expr.ColumnRef column) {
                grouped.add(column.field());
            }
        }
        Set<Relation> keyed = Relation.keyedBy(grouped);
        Set<Field> determined = new HashSet<>();
        for (From.Scan scan : from.scans()) {
            if (keyed.contains(scan.relation()) && !GroupFloor.protects(scan)) {
                determined.addAll(scan.relation().fields());
            }
        }
        grouped.forEach(determined::remove);
        return determined;
    }

    private static boolean canBeGrouped(Expr.ColumnRef reference, Dialect dialect) {
        Column column = reference.field().column();
        return column != null
                && dialect.governance().ungroupedValue(reference, column).isEmpty();
    }
}
