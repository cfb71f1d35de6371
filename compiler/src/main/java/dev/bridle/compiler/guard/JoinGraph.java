package dev.bridle.compiler.guard;

import dev.bridle.compiler.tree.Expr;
import dev.bridle.compiler.tree.From;
import dev.bridle.compiler.tree.FromClause;
import dev.bridle.compiler.tree.Node;
import dev.bridle.compiler.tree.Operator;
import dev.bridle.compiler.tree.Relation;
import dev.bridle.compiler.tree.Select;
import dev.bridle.compiler.tree.Trees;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;

/** Which of a select's tables its conditions connect. */
final class JoinGraph {
    /** Tables that are connected with each other and with no others, and the most rows that they yield together. */
    record Part(From.Source first, long rows) {}

    private final Select select;
    private final RowBounds bounds;
    private final Trees trees;
    private final FromClause from;
    private final Map<Relation, Integer> positions = new HashMap<>();

    /** Stands for every outer select: two tables tied to an outer row are tied to each other. */
    private final int outside;

    private final int[] parents;

    JoinGraph(Select select, RowBounds bounds, Trees trees) {
        this.select = select;
        this.bounds = bounds;
        this.trees = trees;
        this.from = FromClause.of(select, trees);
        this.outside = from.sources().size();
        this.parents = IntStream.rangeClosed(0, outside).toArray();
        from.sources().forEach(source -> positions.put(source.relation(), positions.size()));
        if (outside > 1) {
            trees.conjuncts(select.where()).forEach(condition -> connect(connectedBy(condition)));
            from.joinConditions(trees).forEach(condition -> connect(connectedBy(condition)));
            from.sources().forEach(this::connectIfLateral);
        }
    }

    Collection<List<From.Source>> parts() {
        Map<Integer, List<From.Source>> parts = new LinkedHashMap<>();
        for (int i = 0; i < outside; i++) {
            parts.computeIfAbsent(root(i), _ -> new ArrayList<>())
                    .add(from.sources().get(i));
        }
        return parts.values();
    }

    List<Part> partsFromLargest() {
        Map<Relation, Long> rows = rowsByRelation();
        return parts().stream()
                .map(part -> new Part(
                        part.getFirst(),
                        part.stream()
                                .mapToLong(source -> rows.getOrDefault(source.relation(), RowBounds.UNBOUNDED))
                                .reduce(1, RowBounds::times)))
                .sorted(Comparator.comparingLong(Part::rows).reversed())
                .toList();
    }

    /** An OR connects only what each of its branches does. */
    private Set<Integer> connectedBy(Expr condition) {
        if (!(condition instanceof Expr.Logical logical)) {
            Set<Integer> read = read(condition);
            return read.size() > 1 ? read : new HashSet<>();
        }
        Set<Integer> connected = connectedBy(logical.operands().getFirst());
        for (Expr operand : logical.operands().subList(1, logical.operands().size())) {
            if (logical.connective() == Expr.Logical.Connective.OR) {
                connected.retainAll(connectedBy(operand));
            } else {
                connected.addAll(connectedBy(operand));
            }
        }
        return connected;
    }

    private Set<Integer> read(Node root) {
        Set<Integer> read = new HashSet<>();
        bounds.reads().of(root).forEach(relation -> read.add(positions.getOrDefault(relation, outside)));
        return read;
    }

    private void connectIfLateral(From.Source source) {
        if (source instanceof From.Computed computed
                && (computed.item() instanceof From.TableFunction
                        || (computed.item() instanceof From.Derived derived && derived.lateral()))) {
            Set<Integer> read = read(computed.item());
            read.add(positions.get(source.relation()));
            connect(read);
        }
    }

    private void connect(Set<Integer> connected) {
        int first = -1;
        for (int position : connected) {
            first = first < 0 ? root(position) : first;
            parents[root(position)] = first;
        }
    }

    private int root(int position) {
        int current = position;
        while (parents[current] != current) {
            parents[current] = parents[parents[current]];
            current = parents[current];
        }
        return current;
    }

    /** A table whose unique key is set equal to constants, or to columns of tiny tables, adds no rows to them. */
    Map<Relation, Long> rowsByRelation() {
        Map<Relation, Long> rows = new HashMap<>();
        from.sources().forEach(source -> rows.put(source.relation(), bounds.of(source)));
        List<Expr> conditions = from.filters(select, trees);
        Map<Relation, Set<String>> pinned = new HashMap<>();
        for (boolean changed = true; changed; ) {
            changed = false;
            for (Expr condition : conditions) {
                if (condition instanceof Expr.Binary equality && equality.operator() == Operator.EQUAL) {
                    pin(equality.left(), equality.right(), rows, pinned);
                    pin(equality.right(), equality.left(), rows, pinned);
                }
            }
            for (From.Scan scan : from.scans()) {
                if (scan.table().keys().areUnique(pinned.getOrDefault(scan.relation(), Set.of()))) {
                    changed |= !Objects.equals(rows.put(scan.relation(), 1L), 1L);
                }
            }
        }
        return rows;
    }

    private void pin(Expr side, Expr other, Map<Relation, Long> rows, Map<Relation, Set<String>> pinned) {
        if (side instanceof Expr.ColumnRef column
                && column.field().relation() != null
                && bounds.reads().of(other).stream().allMatch(read -> rows.getOrDefault(read, 1L) <= RowBounds.TINY)) {
            pinned.computeIfAbsent(column.field().relation(), _ -> new HashSet<>())
                    .add(column.field().sqlName());
        }
    }
}
