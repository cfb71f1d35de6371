package dev.bridle.compiler.govern;

import dev.bridle.compiler.bind.Names;
import dev.bridle.compiler.diagnostic.Span;
import dev.bridle.compiler.tree.Expr;
import dev.bridle.compiler.tree.From;
import dev.bridle.compiler.tree.Identifier;
import dev.bridle.compiler.tree.Query;
import dev.bridle.compiler.tree.Select;
import dev.bridle.compiler.tree.Trees;
import java.util.List;

/**
 * Keeps a fence from changing what an IN finds, where the engine can drop the WHERE of a subquery that reads one
 * derived table. A second table of one row changes no result, and leads to another plan.
 */
final class Memberships {
    private Memberships() {}

    static Query withSecondTables(Query statement, Names names, Trees trees) {
        return (Query) trees.rewrite(statement, node -> {
            if (node instanceof Expr.Subquery(Span span, Expr.Subquery.Role role, Query query)
                    && role == Expr.Subquery.Role.ROWS
                    && query.body() instanceof Select select
                    && select.from().size() == 1
                    && select.from().getFirst() instanceof From.Computed only) {
                Select joined = select.withRows(List.of(only, oneRow(names)), select.where());
                return new Expr.Subquery(span, role, query.withBody(joined, query.orderBy()));
            }
            return node;
        });
    }

    private static From oneRow(Names names) {
        Select.Item one = new Select.Item(Span.NONE, Expr.Literal.of(1), Identifier.exact(names.column()));
        return From.Computed.derived(names.relation("one row"), Query.of(Select.of(List.of(one), List.of(), null)));
    }
}
