package dev.bridle.compiler.schema;

import java.util.Collection;
import java.util.List;

/**
 * A table's constraints. Column names are spelt exactly as the columns spell them.
 *
 * @param primary empty when there is none
 * @param unique the other sets of plain columns that are unique over the whole table
 */
public record Keys(List<String> primary, List<List<String>> unique, List<ForeignKey> foreign) {
    public static final Keys NONE = new Keys(List.of(), List.of(), List.of());

    public Keys {
        primary = List.copyOf(primary);
        unique = unique.stream().map(List::copyOf).toList();
        foreign = List.copyOf(foreign);
    }

    /** Whether equal values in these columns mean the same row. */
    public boolean areUnique(Collection<String> columns) {
        return (!primary.isEmpty() && columns.containsAll(primary))
                || unique.stream().anyMatch(columns::containsAll);
    }
}
