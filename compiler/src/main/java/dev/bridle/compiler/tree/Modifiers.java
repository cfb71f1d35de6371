package dev.bridle.compiler.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an aggregate or window call may have beside its arguments.
 *
 * @param withinGroup whether {@code orderBy} was written as WITHIN GROUP
 * @param separator MySQL's SEPARATOR
 */
public record Modifiers(
        boolean distinct,
        List<SortKey> orderBy,
        boolean withinGroup,
        @Nullable Expr separator,
        @Nullable Expr filter,
        @Nullable Window over) {
    public static final Modifiers NONE = new Modifiers(false, List.of(), false, null, null, null);
    public static final Modifiers DISTINCT = new Modifiers(true, List.of(), false, null, null, null);

    public Modifiers withOver(@Nullable Window other) {
        return new Modifiers(distinct, orderBy, withinGroup, separator, filter, other);
    }
}
