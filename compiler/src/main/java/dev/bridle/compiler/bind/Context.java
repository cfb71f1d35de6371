package dev.bridle.compiler.bind;

import org.jspecify.annotations.Nullable;

/**
 * What a query can see around it.
 *
 * @param outer the nearest select whose columns it may use
 */
record Context(@Nullable Scope outer, @Nullable CteScope ctes) {
    static final Context TOP = new Context(null, null);
}
