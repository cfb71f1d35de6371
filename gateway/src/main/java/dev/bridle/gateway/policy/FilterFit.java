package dev.bridle.gateway.policy;

import dev.bridle.compiler.Compilation;
import dev.bridle.compiler.Options;
import dev.bridle.compiler.access.Authority;
import dev.bridle.compiler.access.Filter;
import dev.bridle.compiler.request.Request;
import dev.bridle.compiler.schema.Column;
import dev.bridle.compiler.schema.Keys;
import dev.bridle.compiler.schema.Schema;
import dev.bridle.compiler.schema.Table;
import dev.bridle.compiler.schema.TableName;
import java.util.List;
import java.util.stream.Stream;

/** Tries a row filter on the compiler, so that a value that does not fit its column is found before any call. */
final class FilterFit {
    private static final TableName TRIAL = new TableName("trial", "trial");

    private FilterFit() {}

    static Stream<String> faults(RowRule rule, SourceFacts source) {
        return source.schema().tables().stream()
                .filter(table -> rule.table().mayMean(table.name()))
                .flatMap(table -> Grants.find(rule.filter().column(), table).stream())
                .distinct()
                .flatMap(column -> faults(rule.filter(), column, source));
    }

    // The column stands alone in a table, so that no rule about the real one can come into it.
    private static Stream<String> faults(Filter filter, Column column, SourceFacts source) {
        Schema schema = new Schema(List.of(new Table(TRIAL, List.of(column), Keys.NONE)), List.of(TRIAL.schema()));
        Filter exact = new Filter(column.name(), filter.operator(), filter.values());
        Request request = new Request.Rows(TRIAL.name(), List.of(), List.of(exact), List.of());
        return switch (source.compiler().compile(request, schema, Authority.open(), Options.defaults())) {
            case Compilation.Plan _ -> Stream.empty();
            case Compilation.Refused refused ->
                refused.violations().stream().map(violation -> violation.message() + "; " + violation.hint());
        };
    }
}
