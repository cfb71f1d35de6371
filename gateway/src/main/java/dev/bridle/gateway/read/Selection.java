package dev.bridle.gateway.read;

import dev.bridle.compiler.access.Filter;
import dev.bridle.compiler.diagnostic.Code;
import dev.bridle.compiler.diagnostic.Span;
import dev.bridle.compiler.diagnostic.Violation;
import dev.bridle.compiler.request.Request;
import dev.bridle.gateway.tool.Arguments;
import dev.bridle.gateway.tool.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The arguments that {@code query_rows} and {@code aggregate} share. */
record Selection(
        List<Filter> filters,
        List<Request.Order> orderBy,
        @Nullable Integer limit) {
    /** The outcome of {@code work} on the call's selection, or a refusal that names each faulty filter. */
    static Outcome with(Arguments arguments, Function<Selection, Outcome> work) {
        List<Filter> filters = new ArrayList<>();
        List<Violation> violations = new ArrayList<>();
        for (Arguments given : arguments.objects("filters")) {
            Filter filter = filter(given);
            String place = "filters[" + filters.size() + "]";
            fault(given, filter)
                    .ifPresent(hint -> violations.add(new Violation(
                            Code.INVALID_ARGUMENT,
                            place,
                            Span.NONE,
                            "`%s` has the wrong number of values for `%s`"
                                    .formatted(place, filter.operator().label()),
                            hint)));
            filters.add(filter);
        }
        if (!violations.isEmpty()) {
            return new Outcome.Refused(violations);
        }
        List<Request.Order> orderBy = arguments.objects("order_by").stream()
                .map(key ->
                        new Request.Order(key.text("column"), "desc".equalsIgnoreCase(key.optionalText("direction"))))
                .toList();
        return work.apply(new Selection(filters, orderBy, arguments.optionalCount("limit")));
    }

    private static Filter filter(Arguments given) {
        List<String> values = given.has("value") ? List.of(given.text("value")) : given.texts("values");
        return new Filter(given.text("column"), given.choice("op", Filter.Operator.class), values);
    }

    private static Optional<String> fault(Arguments given, Filter filter) {
        if (given.has("value") && !given.texts("values").isEmpty()) {
            return Optional.of("give `value` or `values`, not both");
        }
        Filter.Operator operator = filter.operator();
        if (operator.takes(2)) {
            return given.has("value") || given.has("values") ? Optional.empty() : Optional.of("give `values`");
        }
        if (operator.takes(filter.values().size())) {
            return Optional.empty();
        }
        return Optional.of(operator.takes(0) ? "give no value" : "give one `value`; for NULL use is_null or not_null");
    }
}
