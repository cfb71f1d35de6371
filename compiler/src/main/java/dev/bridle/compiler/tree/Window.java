package dev.bridle.compiler.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** @param base a named window that this one extends; binding writes it out */
public record Window(
        @Nullable Identifier base,
        List<Expr> partitionBy,
        List<SortKey> orderBy,
        @Nullable Frame frame) {
    public record Frame(Unit unit, Edge start, Edge end, Exclusion exclusion) {}

    /** @param offset absent for UNBOUNDED and for the current row */
    public record Edge(Direction direction, @Nullable Expr offset) {}

    public enum Unit {
        ROWS,
        RANGE,
        GROUPS
    }

    public enum Direction {
        PRECEDING,
        CURRENT_ROW,
        FOLLOWING
    }

    public enum Exclusion {
        NO_OTHERS,
        CURRENT_ROW,
        GROUP,
        TIES
    }
}
