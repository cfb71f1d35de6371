package dev.bridle.compiler.govern;

import dev.bridle.compiler.bind.Bound;
import dev.bridle.compiler.dialect.Dialect;
import dev.bridle.compiler.dialect.Fact;
import dev.bridle.compiler.tree.Body;
import dev.bridle.compiler.tree.Children;
import dev.bridle.compiler.tree.Expr;
import dev.bridle.compiler.tree.Field;
import dev.bridle.compiler.tree.From;
import dev.bridle.compiler.tree.Query;
import dev.bridle.compiler.tree.Relation;
import dev.bridle.compiler.tree.Select;
import java.util.List;

/** Puts a LIMIT on the statement: one row more than the cap, which is how truncation shows (R3). */
final class RowCap {
    private RowCap() {}

    static Query apply(Query query, int cap, Bound statement, Dialect dialect) {
        Query.Limit limit = query.limit();
        if (cap == Integer.MAX_VALUE || limit.mostRows().orElse(Long.MAX_VALUE) <= cap) {
            return query;
        }
        Expr count = Expr.Literal.of(cap + 1L);
        if ((limit.count() == null || limit.mostRows().isPresent()) && takesALimit(query, dialect)) {
            return query.withLimit(new Query.Limit(count, limit.offset(), false));
        }
        Relation relation = statement.names().relation("the result");
        List<Select.Item> items = Children.each(statement.outputs(), output -> {
            Field field = relation.add(output.name(), output);
            return Select.Item.of(field.reference(), field);
        });
        return Query.of(Select.of(items, List.of(From.Computed.derived(relation, query)), null))
                .withLimit(new Query.Limit(count, null, false));
    }

    /**
     * A sorted query must take it wherever it can, since an engine may ignore the order of a derived table that has no
     * limit. Not every engine takes one after bare VALUES, or a second one after parentheses.
     */
    private static boolean takesALimit(Query query, Dialect dialect) {
        boolean sorted = !query.orderBy().isEmpty();
        return switch (query.body()) {
            case Select _ -> true;
            case Body.Values _ -> sorted;
            case Body.SetOperation operation -> sorted || !(operation.right() instanceof Body.Values);
            case Query inner ->
                (sorted && dialect.has(Fact.LIMITS_NEST)) || (inner.limit().isNone() && takesALimit(inner, dialect));
        };
    }
}
