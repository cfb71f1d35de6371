package dev.bridle.gateway.catalog;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the configuration says about a column.
 *
 * @param tags null leaves them to {@code auto_tag}; empty clears them
 */
public record ColumnOverlay(
        @Nullable String description, @Nullable List<String> tags, boolean untrusted) {
    public ColumnOverlay {
        tags = tags == null ? null : List.copyOf(tags);
    }
}
