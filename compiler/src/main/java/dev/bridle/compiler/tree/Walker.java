package dev.bridle.compiler.tree;

import dev.bridle.compiler.diagnostic.Budget;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Visits items depth first on a stack of its own, so that no tree is too deep for it (C5). Walks, rewrites and
 * rendering all run on this one loop.
 *
 * @param <T> the items: nodes, or whatever else a pass wants to meet between them
 */
public final class Walker<T> {
    private final Budget budget;
    private @Nullable Object[] stack = new Object[16];
    private int size;
    private int firstScheduled;

    public Walker(Budget budget) {
        this.budget = budget;
    }

    /** Gives {@code visit} the root, then each item that it {@link #schedule}s. */
    @SuppressWarnings("unchecked") // only a T is ever scheduled
    public void run(T root, Consumer<T> visit) {
        schedule(root);
        while (size > 0) {
            budget.spend(1);
            T item = (T) Objects.requireNonNull(stack[--size]);
            firstScheduled = size;
            visit.accept(item);
            reverseScheduled();
        }
    }

    /** Items scheduled during one visit come next, in the order in which they were scheduled. */
    public void schedule(T item) {
        if (size == stack.length) {
            stack = Arrays.copyOf(stack, size * 2);
        }
        stack[size++] = item;
    }

    /** Whether the current visit has scheduled anything yet. */
    public boolean hasScheduled() {
        return size > firstScheduled;
    }

    /** Drops everything that is still to be visited. */
    public void stop() {
        size = 0;
        firstScheduled = 0;
    }

    private void reverseScheduled() {
        for (int low = firstScheduled, high = size - 1; low < high; low++, high--) {
            Object held = stack[low];
            stack[low] = stack[high];
            stack[high] = held;
        }
    }
}
