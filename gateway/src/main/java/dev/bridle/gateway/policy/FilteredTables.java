package dev.bridle.gateway.policy;

import dev.bridle.compiler.schema.TableName;
import dev.bridle.gateway.catalog.FilteredColumn;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The tables of one source that anybody's row filter can apply to, so that the catalog can close side doors (P5). */
public final class FilteredTables {
    private final List<RowRule> rules = new ArrayList<>();
    private final Map<FilteredColumn, List<String>> pathsOfNamed = new LinkedHashMap<>();

    public FilteredTables(Rules rules, String source) {
        for (Holder holder : Holder.allOf(rules)) {
            List<RowRule> filters = holder.rights().rowFilters();
            for (int i = 0; i < filters.size(); i++) {
                if (filters.get(i).table().mayMeanSource(source)) {
                    add(filters.get(i), holder.path("row_filters", i));
                }
            }
        }
    }

    private void add(RowRule rule, List<String> path) {
        rules.add(rule);
        if (!rule.table().isGlob()) {
            pathsOfNamed.putIfAbsent(
                    new FilteredColumn(
                            rule.table().withoutSource(), rule.filter().column()),
                    path);
        }
    }

    public List<String> testedColumns(TableName table) {
        return rules.stream()
                .filter(rule -> rule.table().mayMean(table))
                .map(rule -> rule.filter().column())
                .toList();
    }

    /** The filters that name their table without a glob. */
    public List<FilteredColumn> named() {
        return List.copyOf(pathsOfNamed.keySet());
    }

    /** Where in the configuration one of {@link #named()} is. */
    public List<String> pathOf(FilteredColumn filter) {
        return Objects.requireNonNull(pathsOfNamed.get(filter));
    }
}
