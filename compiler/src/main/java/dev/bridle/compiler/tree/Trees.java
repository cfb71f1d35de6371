package dev.bridle.compiler.tree;

import dev.bridle.compiler.diagnostic.Budget;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The walks and rewrites that passes are made of. */
public final class Trees {
    private final Budget budget;

    /** A node whose children have been rewritten, and lie last among the results. */
    private record Rebuild(Node node, List<Node> children) implements Step {}

    private record Enter(Node node) implements Step {}

    private sealed interface Step {}

    public Trees(Budget budget) {
        this.budget = budget;
    }

    public Budget budget() {
        return budget;
    }

    /** Visits nodes from the top down, entering those for which {@code visit} answers true. */
    public void walk(Node root, Predicate<Node> visit) {
        Walker<Node> walker = new Walker<>(budget);
        Consumer<Node> schedule = walker::schedule;
        walker.run(root, node -> {
            if (visit.test(node)) {
                Children.forEach(node, schedule);
            }
        });
    }

    public void forEach(Node root, Consumer<Node> visit) {
        walk(root, node -> {
            visit.accept(node);
            return true;
        });
    }

    /** The first node that passes {@code test}, looking inside only those that pass {@code enter}. */
    public Optional<Node> find(Node root, Predicate<Node> test, Predicate<Node> enter) {
        List<Node> found = new ArrayList<>(1);
        walk(root, node -> {
            if (found.isEmpty() && test.test(node)) {
                found.add(node);
            }
            return found.isEmpty() && enter.test(node);
        });
        return found.stream().findFirst();
    }

    public boolean contains(Node root, Predicate<Node> test) {
        return find(root, test, _ -> true).isPresent();
    }

    /** Like {@link #contains}, but leaves subqueries alone. */
    public boolean containsDirectly(Expr root, Predicate<Node> test) {
        return find(root, test, node -> !(node instanceof Query)).isPresent();
    }

    /** Rewrites from the bottom up: {@code after} gets each node with its children already rewritten. */
    public Node rewrite(Node root, UnaryOperator<Node> after) {
        return rewrite(root, _ -> null, (_, rebuilt) -> after.apply(rebuilt));
    }

    /** Rewrites from the top down: a node for which {@code before} has an answer is replaced whole. */
    public Expr replace(Expr root, Function<Node, @Nullable Node> before) {
        return (Expr) rewrite(root, before, (_, rebuilt) -> rebuilt);
    }

    /** Both at once. {@code after} gets the node as it was, then as it is with rewritten children. */
    public Node rewrite(Node root, Function<Node, @Nullable Node> before, BiFunction<Node, Node, Node> after) {
        List<Node> results = new ArrayList<>();
        Walker<Step> walker = new Walker<>(budget);
        walker.run(new Enter(root), step -> {
            switch (step) {
                case Enter(Node node) -> {
                    Node replacement = before.apply(node);
                    if (replacement != null) {
                        results.add(replacement);
                    } else if (Children.isLeaf(node)) {
                        results.add(after.apply(node, node));
                    } else {
                        List<Node> children = Children.of(node);
                        children.forEach(child -> walker.schedule(new Enter(child)));
                        walker.schedule(new Rebuild(node, children));
                    }
                }
                case Rebuild(Node node, List<Node> children) -> {
                    List<Node> rewritten = results.subList(results.size() - children.size(), results.size());
                    Node rebuilt = areAllSame(children, rewritten) ? node : Children.replace(node, rewritten);
                    rewritten.clear();
                    results.add(after.apply(node, rebuilt));
                }
            }
        });
        return results.getFirst();
    }

    /** The tree with no places in it, so that equal means "written alike". */
    public Node withoutSpans(Node root) {
        return rewrite(root, Children::withoutSpan);
    }

    /** The operands of a condition's AND, however it was parenthesised. */
    public List<Expr> conjuncts(@Nullable Expr condition) {
        return operands(condition, Expr.Logical.Connective.AND);
    }

    public List<Expr> operands(@Nullable Expr condition, Expr.Logical.Connective connective) {
        if (!(condition instanceof Expr.Logical)) {
            return condition == null ? List.of() : List.of(condition);
        }
        List<Expr> operands = new ArrayList<>();
        walk(condition, node -> {
            if (node instanceof Expr.Logical logical && logical.connective() == connective) {
                return true;
            }
            operands.add((Expr) node);
            return false;
        });
        return operands;
    }

    /** Whether a rewrite has left a part alone. An untouched node keeps its identity, and with it its type. */
    @SuppressWarnings("ReferenceEquality")
    public static boolean areSame(Object before, Object after) {
        return before == after;
    }

    public static boolean areAllSame(List<? extends Node> before, List<? extends Node> after) {
        for (int i = 0; i < before.size(); i++) {
            if (!areSame(before.get(i), after.get(i))) {
                return false;
            }
        }
        return true;
    }
}
