package dev.bridle.gateway.catalog;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the policy and the agent need to know of a column beyond its type.
 *
 * @param untrusted whether outsiders write its text
 */
public record ColumnInfo(@Nullable String description, List<String> tags, boolean untrusted) {
    public ColumnInfo {
        tags = List.copyOf(tags);
    }
}
