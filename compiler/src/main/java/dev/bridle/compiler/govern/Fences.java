package dev.bridle.compiler.govern;

import dev.bridle.compiler.bind.Bound;
import dev.bridle.compiler.dialect.Dialect;
import dev.bridle.compiler.tree.Children;
import dev.bridle.compiler.tree.Expr;
import dev.bridle.compiler.tree.Field;
import dev.bridle.compiler.tree.From;
import dev.bridle.compiler.tree.FromClause;
import dev.bridle.compiler.tree.Node;
import dev.bridle.compiler.tree.Operator;
import dev.bridle.compiler.tree.Outline;
import dev.bridle.compiler.tree.Query;
import dev.bridle.compiler.tree.Relation;
import dev.bridle.compiler.tree.Select;
import dev.bridle.compiler.tree.Trees;
import dev.bridle.compiler.tree.Walker;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Decides which row-filtered tables need an optimiser fence (P3).
 *
 * <p>An engine computes outputs, aggregates and sort keys only for rows that have passed every condition, so only a
 * condition, and what an optimiser may substitute into one, can meet a row before the filter does.
 */
final class Fences {
    private final Failures failures;
    private final Dialect dialect;
    private final Trees trees;
    private final Outline outline;
    private final Set<Relation> fenced = new HashSet<>();
    private final Map<Relation, List<Expr>> safeConditions = new HashMap<>();

    /** Fields and CTEs whose definitions were found unable to fail. */
    private final Set<Object> cleared = Collections.newSetFromMap(new IdentityHashMap<>());

    private @Nullable Set<Field> equated;
    private boolean everyTable;

    Fences(Bound statement, Failures failures, Dialect dialect, Trees trees) {
        this.failures = failures;
        this.dialect = dialect;
        this.trees = trees;
        boolean anyFilter = statement.scans().stream().anyMatch(From.Scan::isFiltered);
        this.outline = anyFilter ? Outline.of(statement.query(), trees) : new Outline(List.of(), Map.of());
        outline.selects().forEach(this::examine);
        if (everyTable) {
            statement.scans().forEach(scan -> fenced.add(scan.relation()));
        }
        statement.scans().stream().filter(scan -> !scan.isFiltered()).forEach(scan -> fenced.remove(scan.relation()));
        if (!fenced.isEmpty()) {
            SafeConditions safe = new SafeConditions(fenced, this::canFail, dialect, trees);
            outline.selects().forEach(select -> safe.collect(select, safeConditions));
        }
    }

    boolean isFenced(Relation relation) {
        return fenced.contains(relation);
    }

    /** The caller's conditions that are repeated below the fence, so that the table's indexes still serve them. */
    List<Expr> safeConditions(Relation relation) {
        return safeConditions.getOrDefault(relation, List.of());
    }

    /** A planner tries a pattern on the column's statistics, through any fence, and those hold hidden values. */
    Node hideFromPlanner(Node original, Node rebuilt) {
        Operator operator = original instanceof Expr.Binary binary
                ? binary.operator()
                : original instanceof Expr.Quantified quantified ? quantified.operator() : null;
        boolean risky = !fenced.isEmpty()
                && operator != null
                && operator.family() == Operator.Family.PATTERN
                && failures.canFail(original);
        return risky ? dialect.governance().unestimated((Expr) rebuilt) : rebuilt;
    }

    private void examine(Select select) {
        if (everyTable) {
            return;
        }
        FromClause from = FromClause.of(select, trees);
        List<Expr> joins = from.joinConditions(trees);
        List<Expr> where = trees.conjuncts(select.where());
        everyTable = joins.stream().anyMatch(this::canFail)
                || trees.conjuncts(select.having()).stream()
                        .anyMatch(condition -> !waitsForGroups(condition) && canFail(condition))
                || from.sources().stream().anyMatch(this::isCorrelatedFunction);
        List<Expr> failing =
                everyTable ? List.of() : where.stream().filter(this::canFail).toList();
        if (!failing.isEmpty()) {
            Set<Relation> own = from.scans().stream().map(From.Scan::relation).collect(Collectors.toSet());
            failing.forEach(condition -> fenceReached(condition, own));
        }
    }

    /**
     * A condition on nothing but stored columns of its own select is evaluated no sooner than those tables are read.
     * A column that is set equal to another may be replaced by it, and then the condition could be anywhere.
     */
    private void fenceReached(Expr condition, Set<Relation> own) {
        Set<Relation> read = new HashSet<>();
        trees.forEach(condition, node -> {
            if (node instanceof Expr.ColumnRef column
                    && own.contains(column.field().relation())
                    && !equated().contains(column.field())) {
                read.add(column.field().relation());
            } else if (node instanceof Expr.ColumnRef || node instanceof Expr.OutputRef || node instanceof Query) {
                everyTable = true;
            }
        });
        everyTable |= read.isEmpty();
        fenced.addAll(read);
    }

    private Set<Field> equated() {
        if (equated == null) {
            equated = EquatedColumns.in(outline, trees);
        }
        return equated;
    }

    /** A single test of an aggregate cannot be moved into WHERE. */
    private boolean waitsForGroups(Expr condition) {
        return trees.containsDirectly(condition, dialect.functions()::isAggregate)
                && !trees.contains(
                        condition,
                        node -> node instanceof Expr.Logical
                                || node instanceof Query
                                || node instanceof Expr.Between
                                || node instanceof Expr.InList
                                || node instanceof Expr.Tuple);
    }

    private boolean isCorrelatedFunction(From.Source source) {
        return source instanceof From.Computed computed
                && computed.item() instanceof From.TableFunction function
                && trees.contains(function, Expr.ColumnRef.class::isInstance);
    }

    /** Looks through computed columns and CTEs, whose definitions an optimiser may put in their place. */
    private boolean canFail(Expr condition) {
        Set<Object> entered = Collections.newSetFromMap(new IdentityHashMap<>(4));
        List<Object> culprits = new ArrayList<>(1);
        Walker<Object> walker = new Walker<>(trees.budget());
        walker.run(condition, item -> {
            if ((item instanceof Field field && failures.converts(field))
                    || (item instanceof Node node && failures.canFail(node))) {
                culprits.add(item);
                walker.stop();
            } else if (!(item instanceof Field || item instanceof Query)
                    || (!cleared.contains(item) && entered.add(item))) {
                scheduleParts(item, walker);
            }
        });
        if (culprits.isEmpty()) {
            cleared.addAll(entered);
        }
        return !culprits.isEmpty();
    }

    private void scheduleParts(Object item, Walker<Object> walker) {
        if (item instanceof Field field) {
            for (Field.Origin origin : field.origins()) {
                switch (origin) {
                    case Field.Origin.Copy(Field copied) ->
                        walker.schedule(copied.column() != null ? copied.reference() : copied);
                    case Field.Origin.Formula(Expr value) -> walker.schedule(value);
                }
            }
        } else if (item instanceof Expr.ColumnRef column) {
            if (column.field().column() == null) {
                walker.schedule(column.field());
            }
        } else if (item instanceof Expr.OutputRef output) {
            walker.schedule(output.field());
        } else if (item instanceof Node node) {
            Children.forEach(node, walker::schedule);
            Optional.ofNullable(outline.cte(node)).ifPresent(walker::schedule);
        }
    }
}
