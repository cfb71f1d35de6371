package dev.bridle.compiler.govern;

import dev.bridle.compiler.dialect.Dialect;
import dev.bridle.compiler.tree.Children;
import dev.bridle.compiler.tree.Expr;
import dev.bridle.compiler.tree.Field;
import dev.bridle.compiler.tree.Node;
import dev.bridle.compiler.tree.Outline;
import dev.bridle.compiler.tree.Query;
import dev.bridle.compiler.tree.Trees;
import dev.bridle.compiler.tree.Walker;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Looks for what can fail in an expression, and in the definitions that an optimiser may put into it (P3). */
final class FailureSearch {
    /** A part of a computed column's definition. */
    private record Defining(Node node) {}

    private final Failures failures;
    private final Outline outline;
    private final Dialect dialect;
    private final Trees trees;
    /** Fields and queries that were found unable to fail. */
    private final Set<Object> cleared = Collections.newSetFromMap(new IdentityHashMap<>());

    FailureSearch(Failures failures, Outline outline, Dialect dialect, Trees trees) {
        this.failures = failures;
        this.outline = outline;
        this.dialect = dialect;
        this.trees = trees;
    }

    /** An aggregate or a window is computed in a step of its own, so only its result counts, unless a subquery has it. */
    boolean canFail(Expr expression) {
        Set<Object> entered = Collections.newSetFromMap(new IdentityHashMap<>(4));
        List<Object> culprits = new ArrayList<>(1);
        Walker<Object> walker = new Walker<>(trees.budget());
        walker.run(new Defining(expression), item -> {
            if (item instanceof Defining(Node node) && isComputedApart(node)) {
                return;
            }
            Object part = item instanceof Defining(Node node) ? node : item;
            if ((part instanceof Field field && failures.converts(field))
                    || (part instanceof Node node && failures.canFail(node))) {
                culprits.add(part);
                walker.stop();
            } else if (!(part instanceof Field || part instanceof Query)
                    || (!cleared.contains(part) && entered.add(part))) {
                scheduleParts(part, item instanceof Defining && !(part instanceof Query), walker);
            }
        });
        if (culprits.isEmpty()) {
            cleared.addAll(entered);
        }
        return !culprits.isEmpty();
    }

    boolean isComputedApart(Node node) {
        return dialect.functions().isAggregate(node)
                || (node instanceof Expr.Call call && call.modifiers().over() != null);
    }

    private void scheduleParts(Object part, boolean defining, Walker<Object> walker) {
        if (part instanceof Field field) {
            for (Field.Origin origin : field.origins()) {
                switch (origin) {
                    case Field.Origin.Copy(Field copied) ->
                        walker.schedule(copied.column() != null ? copied.reference() : copied);
                    case Field.Origin.Formula(Expr value) -> walker.schedule(new Defining(value));
                }
            }
        } else if (part instanceof Expr.ColumnRef column) {
            if (column.field().column() == null) {
                walker.schedule(column.field());
            }
        } else if (part instanceof Expr.OutputRef output) {
            walker.schedule(output.field());
        } else if (part instanceof Node node) {
            Children.forEach(node, child -> walker.schedule(defining ? new Defining(child) : child));
            Optional.ofNullable(outline.cte(node)).ifPresent(walker::schedule);
        }
    }
}
