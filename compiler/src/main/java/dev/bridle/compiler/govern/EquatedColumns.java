package dev.bridle.compiler.govern;

import dev.bridle.compiler.tree.Expr;
import dev.bridle.compiler.tree.Field;
import dev.bridle.compiler.tree.FromClause;
import dev.bridle.compiler.tree.Node;
import dev.bridle.compiler.tree.Outline;
import dev.bridle.compiler.tree.Query;
import dev.bridle.compiler.tree.Select;
import dev.bridle.compiler.tree.Trees;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Finds the stored columns that a statement sets equal to other columns, directly or through a subquery's output. */
final class EquatedColumns {
    private EquatedColumns() {}

    static Set<Field> in(Outline outline, Trees trees) {
        Set<Field> equated = new HashSet<>();
        Consumer<Expr> note = value -> trees.walk(value, node -> {
            if (node instanceof Expr.ColumnRef column) {
                equated.add(column.field());
            }
            return !(node instanceof Query);
        });
        for (Select select : outline.selects()) {
            if (outline.selects().size() > 1) {
                // What a select yields may be joined on further out.
                select.items().forEach(item -> note.accept(item.value()));
            }
            List<Expr> conditions = FromClause.of(select, trees).joinConditions(trees);
            conditions.addAll(trees.conjuncts(select.where()));
            conditions.addAll(trees.conjuncts(select.having()));
            for (Expr condition : conditions) {
                trees.walk(condition, node -> {
                    equatedSides(node).forEach(note);
                    return node instanceof Expr.Logical || node instanceof Expr.Unary;
                });
            }
        }
        return equated;
    }

    private static List<Expr> equatedSides(Node node) {
        if (node instanceof Expr.Binary binary && isColumns(binary.left()) && isColumns(binary.right())) {
            return List.of(binary.left(), binary.right());
        }
        if (node instanceof Expr.InList list && list.values().stream().anyMatch(EquatedColumns::isColumns)) {
            return List.of(list);
        }
        return node instanceof Expr.Quantified quantified ? List.of(quantified.operand()) : List.of();
    }

    private static boolean isColumns(Expr value) {
        return value instanceof Expr.ColumnRef || value instanceof Expr.Tuple || value instanceof Expr.OutputRef;
    }
}
