package dev.bridle.compiler.tree;

import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;

/** Finds which of some expressions another one repeats, in time linear in the sizes of both. */
public final class ExpressionIndex {
    private final Trees trees;
    private final IdentityHashMap<Node, Integer> sizes = new IdentityHashMap<>();
    private final Set<Integer> indexedSizes = new HashSet<>();
    private final Map<Node, Integer> positions = new HashMap<>();
    private int count;

    public ExpressionIndex(Trees trees, List<Expr> expressions) {
        this.trees = trees;
        expressions.forEach(this::add);
    }

    /** Gives the expression the next position, counted from 0. Of two that are alike, the first is found. */
    public void add(Expr expression) {
        indexedSizes.add(size(expression));
        positions.putIfAbsent(trees.withoutSpans(expression), count++);
    }

    public OptionalInt positionOf(Expr expression) {
        // Subtrees of one size cannot overlap, so asking about every subtree of a tree compares each node once a size.
        Integer position =
                indexedSizes.contains(size(expression)) ? positions.get(trees.withoutSpans(expression)) : null;
        return position == null ? OptionalInt.empty() : OptionalInt.of(position);
    }

    private int size(Expr expression) {
        var _ = trees.rewrite(expression, node -> sizes.containsKey(node) ? node : null, (node, _) -> {
            int size = 1;
            for (Node child : Children.of(node)) {
                size += sizes.getOrDefault(child, 0);
            }
            sizes.put(node, size);
            return node;
        });
        return sizes.getOrDefault(expression, 0);
    }
}
