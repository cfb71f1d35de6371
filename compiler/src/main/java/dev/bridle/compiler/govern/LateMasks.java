package dev.bridle.compiler.govern;

import dev.bridle.compiler.bind.Bound;
import dev.bridle.compiler.diagnostic.Span;
import dev.bridle.compiler.dialect.Dialect;
import dev.bridle.compiler.schema.TypeKind;
import dev.bridle.compiler.tree.Expr;
import dev.bridle.compiler.tree.Field;
import dev.bridle.compiler.tree.From;
import dev.bridle.compiler.tree.Identifier;
import dev.bridle.compiler.tree.Query;
import dev.bridle.compiler.tree.Relation;
import dev.bridle.compiler.tree.Select;
import dev.bridle.compiler.tree.SortKey;
import dev.bridle.compiler.tree.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Moves the masks of a sorted and limited statement above its limit (P1). An engine computes a select's outputs before
 * it sorts them, and would mask every row to return a few.
 */
final class LateMasks {
    private final Bound statement;
    private final Restrictions restrictions;
    private final Dialect dialect;
    private final Trees trees;

    LateMasks(Bound statement, Restrictions restrictions, Dialect dialect, Trees trees) {
        this.statement = statement;
        this.restrictions = restrictions;
        this.dialect = dialect;
        this.trees = trees;
    }

    Query apply(Query query) {
        if (!(query.body() instanceof Select select) || !gains(query, select) || !keepsItsMeaning(query, select)) {
            return query;
        }
        Relation kept = statement.names().relation("the rows kept");
        List<Select.Item> below = new ArrayList<>();
        List<Select.Item> above = new ArrayList<>();
        for (Select.Item item : select.items()) {
            Field masked = maskedField(item);
            Field passed = pass(masked == null ? item.value() : restrictions.stored(masked), kept, below);
            Expr shown = masked == null ? passed.reference() : restrictions.shown(masked, passed.reference());
            above.add(new Select.Item(
                    item.span(), shown, Identifier.exact(statement.names().column())));
        }
        List<SortKey> belowOrder = new ArrayList<>();
        List<SortKey> aboveOrder = new ArrayList<>();
        for (SortKey key : query.orderBy()) {
            int position = key.key() instanceof Expr.OutputRef output ? output.position() : below.size() + 1;
            Field field = position > below.size()
                    ? pass(key.key(), kept, below)
                    : kept.fields().get(position - 1);
            belowOrder.add(key.withKey(new Expr.OutputRef(Span.NONE, position, field, true)));
            aboveOrder.add(key.withKey(field.reference()));
        }
        From rows = From.Computed.derived(kept, query.withBody(select.withItems(below), belowOrder));
        Select masks = Select.of(above, List.of(rows), null);
        return Query.of(masks).withBody(masks, aboveOrder);
    }

    private boolean gains(Query query, Select select) {
        return query.limit().count() != null
                && !query.orderBy().isEmpty()
                && select.items().stream().anyMatch(item -> maskedField(item) != null)
                && !isInKeyOrder(query.orderBy().getFirst().key(), select);
    }

    /** Then the engine sorts nothing, and stops at the limit. */
    private static boolean isInKeyOrder(Expr key, Select select) {
        Expr value = key instanceof Expr.OutputRef output
                ? select.items().get(output.position() - 1).value()
                : key;
        return select.where() == null
                && select.from().size() == 1
                && select.from().getFirst() instanceof From.Scan scan
                && value instanceof Expr.ColumnRef column
                && scan.table().keys().primary().equals(List.of(column.field().sqlName()));
    }

    /** Nothing may compare the select's rows with each other, nor refer to an output except as a whole sort key. */
    private boolean keepsItsMeaning(Query query, Select select) {
        return !select.distinct()
                && select.distinctOn().isEmpty()
                && select.groupBy().isEmpty()
                && select.having() == null
                && Stream.concat(
                                select.items().stream().map(Select.Item::value),
                                query.orderBy().stream().map(SortKey::key))
                        .noneMatch(value -> trees.contains(value, dialect.functions()::isAggregate))
                && !trees.contains(query, node -> node instanceof Expr.OutputRef output && !output.byPosition())
                && query.orderBy().stream().map(SortKey::key).noneMatch(this::wrapsAnOutput);
    }

    /** As in {@code ORDER BY 1 COLLATE NOCASE}: moved into a select list, the position would be a number. */
    private boolean wrapsAnOutput(Expr key) {
        return !(key instanceof Expr.OutputRef) && trees.containsDirectly(key, Expr.OutputRef.class::isInstance);
    }

    private Field pass(Expr value, Relation kept, List<Select.Item> below) {
        Field field = kept.add("", new Field("", statement.names().column(), TypeKind.UNKNOWN));
        below.add(Select.Item.of(value, field));
        return field;
    }

    private static @Nullable Field maskedField(Select.Item item) {
        return item.value() instanceof Expr.ColumnRef column
                        && column.field().treatment().isMask()
                ? column.field()
                : null;
    }
}
