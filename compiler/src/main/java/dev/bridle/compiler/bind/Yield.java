package dev.bridle.compiler.bind;

import dev.bridle.compiler.diagnostic.Span;
import dev.bridle.compiler.tree.Body;
import dev.bridle.compiler.tree.Field;
import dev.bridle.compiler.tree.Select;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A bound part of a query, and the columns that it yields.
 *
 * @param open whether there are more, which a fault kept the binder from knowing
 */
record Yield<T extends Body>(T node, List<Output> outputs, boolean open) {
    /** @param written the item as the caller wrote it; absent for one that came of {@code *} or VALUES */
    record Output(Field field, Span span, Select.@Nullable Item written) {}

    <U extends Body> Yield<U> as(U other) {
        return new Yield<>(other, outputs, open);
    }
}
