package dev.bridle.bench.compile;

import dev.bridle.compiler.access.Authority;
import dev.bridle.compiler.access.Filter;
import dev.bridle.compiler.access.Grant;
import dev.bridle.compiler.access.Objection;
import dev.bridle.compiler.access.RowFilter;
import dev.bridle.compiler.access.TableUse;
import dev.bridle.compiler.access.Treatment;
import dev.bridle.compiler.schema.Column;
import dev.bridle.compiler.schema.Schema;
import dev.bridle.compiler.schema.Table;
import dev.bridle.compiler.schema.TableName;
import dev.bridle.compiler.schema.TypeKind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A policy with a row filter on every table's first column, and a mask on its last text column or else its last. */
final class FilterAndMask implements Authority {
    private final Map<TableName, Grant> grants = new HashMap<>();

    FilterAndMask(Schema schema) {
        schema.tables().forEach(table -> grants.put(table.name(), restricted(table)));
    }

    @Override
    public Optional<Grant> grant(Table table) {
        return Optional.ofNullable(grants.get(table.name()));
    }

    /** Objects to nothing, so that a query which filters on the masked column is timed too. */
    @Override
    public List<Objection> review(TableUse use) {
        return List.of();
    }

    private static Grant restricted(Table table) {
        Column masked = table.columns().reversed().stream()
                .filter(column -> column.kind() == TypeKind.TEXT)
                .findFirst()
                .orElse(table.columns().getLast());
        Map<String, Treatment> columns = new HashMap<>(Grant.whole(table).columns());
        columns.put(masked.name(), Treatment.MASK_HASH);
        Column first = table.columns().getFirst();
        Filter filter = first.kind().isNumber() || first.kind() == TypeKind.TEXT
                ? new Filter(first.name(), Filter.Operator.NOT_IN, List.of("-1", "-2"))
                : new Filter(first.name(), Filter.Operator.NOT_NULL, List.of());
        return new Grant(columns, List.of(RowFilter.of(filter)), Integer.MAX_VALUE, 1);
    }
}
