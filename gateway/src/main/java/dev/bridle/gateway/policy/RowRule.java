package dev.bridle.gateway.policy;

import dev.bridle.compiler.access.Filter;

/** A condition that the rows of the matching tables must pass to be seen. */
public record RowRule(TablePattern table, Filter filter) {
    public RowRule {
        if (!filter.operator().takes(filter.values().size())) {
            throw new IllegalArgumentException("`%s` does not take %d value(s)"
                    .formatted(filter.operator().label(), filter.values().size()));
        }
    }
}
