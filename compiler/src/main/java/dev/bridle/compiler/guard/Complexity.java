package dev.bridle.compiler.guard;

import dev.bridle.compiler.diagnostic.Code;
import dev.bridle.compiler.diagnostic.Diagnostics;
import dev.bridle.compiler.diagnostic.Span;
import dev.bridle.compiler.syntax.Parsed;
import dev.bridle.compiler.tree.Expr;
import dev.bridle.compiler.tree.From;
import dev.bridle.compiler.tree.Node;
import dev.bridle.compiler.tree.Operator;
import dev.bridle.compiler.tree.Query;
import dev.bridle.compiler.tree.Select;
import dev.bridle.compiler.tree.Trees;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Measures the caller's statement: joins + 2 × subqueries + window functions + the depth of each WHERE, HAVING and ON.
 * Each top-level CTE is measured apart, since splitting a statement into named steps is the way out.
 */
public final class Complexity {
    private static final int PARTS_WORTH = 5;

    private final Trees trees;
    private long score;

    private Complexity(Trees trees) {
        this.trees = trees;
    }

    public static void check(Parsed statement, int most, Trees trees, Diagnostics diagnostics) {
        if (most == Integer.MAX_VALUE) {
            return;
        }
        Query query = statement.query();
        long total = 0;
        for (Query.Cte cte : query.ctes()) {
            long score = of(cte.query(), trees);
            total += score;
            report(score, most, "CTE " + Diagnostics.quoted(cte.name().text()), cte.span(), diagnostics);
        }
        long main = of(new Query(query.span(), false, List.of(), query.body(), query.orderBy(), query.limit()), trees);
        report(
                main,
                most,
                query.ctes().isEmpty() ? "the query" : "the main query",
                query.body().span(),
                diagnostics);
        if (!query.ctes().isEmpty() && total + main > (long) PARTS_WORTH * most) {
            diagnostics.report(
                    Code.TOO_COMPLEX,
                    query.span(),
                    "the parts' complexity adds up to " + (total + main) + ", and at most " + (long) PARTS_WORTH * most
                            + " is allowed",
                    "ask in several calls");
        }
    }

    private static void report(long score, int most, String part, Span span, Diagnostics diagnostics) {
        if (score > most) {
            diagnostics.report(
                    Code.TOO_COMPLEX,
                    span,
                    part + " has a complexity of " + score + ", and at most " + most + " is allowed",
                    "move joins and subqueries into top-level CTEs, each of which is measured apart; a join or window "
                            + "function counts 1, a subquery 2, and a condition its depth");
        }
    }

    private static long of(Query part, Trees trees) {
        Complexity complexity = new Complexity(trees);
        trees.forEach(part, complexity::count);
        return complexity.score;
    }

    private void count(Node node) {
        if (node instanceof Select select) {
            score += Math.max(0, select.from().size() - 1) + depth(select.where()) + depth(select.having());
        } else if (node instanceof From.Join join) {
            score += 1 + depth(join.on());
        } else if (node instanceof Expr.Subquery || node instanceof From.Derived) {
            score += 2;
        } else if (node instanceof Query query) {
            score += 2L * query.ctes().size();
        } else if (node instanceof Expr.Call call && call.modifiers().over() != null) {
            score += 1;
        }
    }

    /** A comparison is 1 deep, and each AND, OR or NOT around it adds 1. */
    private int depth(@Nullable Expr condition) {
        if (condition instanceof Expr.Logical logical) {
            int deepest = 0;
            for (Expr operand : trees.operands(logical, logical.connective())) {
                deepest = Math.max(deepest, depth(operand));
            }
            return 1 + deepest;
        }
        if (condition instanceof Expr.Unary unary && unary.operator() == Operator.NOT) {
            return 1 + depth(unary.operand());
        }
        return condition == null ? 0 : 1;
    }
}
