package dev.bridle.gateway.policy;

import dev.bridle.compiler.access.Filter;
import dev.bridle.compiler.access.Grant;
import dev.bridle.compiler.access.RowFilter;
import dev.bridle.compiler.access.Treatment;
import dev.bridle.gateway.policy.Decision.Breach;
import dev.bridle.gateway.policy.Decision.Rule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Reads a decision strictly: what is missing or unknown might have been a restriction. */
final class DecisionReader {
    private static final Set<String> FIELDS =
            Set.of("allow", "violations", "columns", "row_filters", "max_rows", "min_group_size");
    private static final Set<String> FILTER_FIELDS = Set.of("table", "column", "op", "value", "values");
    private static final Set<String> ALTERNATIVES_FIELDS = Set.of("table", "any_of");

    private DecisionReader() {}

    static Decision read(JsonNode decision) {
        requireOnly(FIELDS, decision, "decision");
        List<Breach> breaches = each(decision.path("violations"), "violations", DecisionReader::breach);
        JsonNode allow = decision.path("allow");
        require(allow.isBoolean() && allow.booleanValue() == breaches.isEmpty(), "allow");
        return new Decision(
                breaches,
                new Grant(
                        treatments(decision.path("columns")),
                        each(decision.path("row_filters"), "row_filters", DecisionReader::rowFilter),
                        positive(decision, "max_rows"),
                        positive(decision, "min_group_size")));
    }

    private static Breach breach(JsonNode violation) {
        String[] parts = text(violation, "violations").split(":", 2);
        require(parts.length == 2, "violations");
        return new Breach(oneOf(Rule.values(), Rule::label, parts[0], "violations"), parts[1]);
    }

    private static Map<String, Treatment> treatments(JsonNode columns) {
        require(columns.isObject(), "columns");
        Map<String, Treatment> treatments = new HashMap<>();
        columns.forEachEntry((column, label) -> treatments.put(
                column, Treatments.named(text(label, "columns")).orElseThrow(() -> unreadable("columns"))));
        return treatments;
    }

    // A filter binds the table that was asked about however its `table` is spelt, so that none can be dropped.
    private static RowFilter rowFilter(JsonNode filter) {
        text(filter.path("table"), "table");
        if (!filter.has("any_of")) {
            return RowFilter.of(filter(filter));
        }
        requireOnly(ALTERNATIVES_FIELDS, filter, "row_filters");
        List<List<Filter>> anyOf =
                each(filter.path("any_of"), "any_of", all -> each(all, "any_of", DecisionReader::filter));
        require(!anyOf.isEmpty() && anyOf.stream().noneMatch(List::isEmpty), "any_of");
        return new RowFilter(anyOf);
    }

    private static Filter filter(JsonNode filter) {
        requireOnly(FILTER_FIELDS, filter, "row_filters");
        Filter.Operator operator =
                oneOf(Filter.Operator.values(), Filter.Operator::label, text(filter.path("op"), "op"), "op");
        List<String> values = new ArrayList<>();
        if (filter.has("value")) {
            values.add(scalar(filter.path("value")));
        }
        if (filter.has("values")) {
            values.addAll(each(filter.path("values"), "values", DecisionReader::scalar));
        }
        boolean given = filter.has("value") || filter.has("values");
        require(operator.takes(values.size()) && (given || !operator.takes(1)), "values");
        return new Filter(text(filter.path("column"), "column"), operator, values);
    }

    private static String scalar(JsonNode value) {
        require(value.isString() || value.isNumber() || value.isBoolean(), "values");
        return value.asString();
    }

    private static int positive(JsonNode decision, String field) {
        JsonNode number = decision.path(field);
        require(number.isIntegralNumber() && number.canConvertToInt() && number.intValue() > 0, field);
        return number.intValue();
    }

    private static String text(JsonNode value, String field) {
        require(value.isString(), field);
        return value.stringValue();
    }

    private static <T> List<T> each(JsonNode array, String field, Function<JsonNode, T> reader) {
        require(array.isArray(), field);
        return array.valueStream().map(reader).toList();
    }

    private static <T> T oneOf(T[] known, Function<T, String> label, String text, String field) {
        return Stream.of(known)
                .filter(value -> label.apply(value).equals(text))
                .findFirst()
                .orElseThrow(() -> unreadable(field));
    }

    private static void requireOnly(Set<String> fields, JsonNode object, String what) {
        require(object.isObject() && fields.containsAll(object.propertyNames()), what);
    }

    private static void require(boolean holds, String field) {
        if (!holds) {
            throw unreadable(field);
        }
    }

    private static PolicyUnavailableException unreadable(String field) {
        return new PolicyUnavailableException("the policy's `" + field + "` is missing or not understood");
    }
}
