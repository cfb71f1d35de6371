package dev.bridle.compiler.access;

import java.util.List;

/** A row is visible when it passes every filter of at least one alternative. */
public record RowFilter(List<List<Filter>> anyOf) {
    public RowFilter {
        anyOf = anyOf.stream().map(List::copyOf).toList();
    }

    public static RowFilter of(Filter filter) {
        return new RowFilter(List.of(List.of(filter)));
    }
}
