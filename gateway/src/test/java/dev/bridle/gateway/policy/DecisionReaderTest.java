package dev.bridle.gateway.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bridle.compiler.access.Filter;
import dev.bridle.compiler.access.Grant;
import dev.bridle.compiler.access.RowFilter;
import dev.bridle.compiler.access.Treatment;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

class DecisionReaderTest {
    private static final String DECISION = """
            {"allow": true, "violations": [], "columns": {"id": "allow", "email": "mask:partial"},
             "row_filters": [{"table": "customers", "column": "country", "op": "in", "values": ["BE", "FR"]}],
             "max_rows": 20, "min_group_size": 1}""";

    @Test
    void readsAGrant() {
        Decision decision = DecisionReader.read(changed("{}"));
        assertThat(decision.allowed()).isTrue();
        assertThat(decision.grant())
                .isEqualTo(new Grant(
                        Map.of("id", Treatment.ALLOW, "email", Treatment.MASK_PARTIAL),
                        List.of(RowFilter.of(new Filter("country", Filter.Operator.IN, List.of("BE", "FR")))),
                        20,
                        1));
    }

    @Test
    void readsAlternativesAndSingleValues() {
        Decision decision = DecisionReader.read(changed("""
                {"row_filters": [{"table": "t", "any_of": [
                  [{"column": "a", "op": "within_last_days", "value": 90}], [{"column": "b", "op": "is_null"}]]}]}"""));
        assertThat(decision.grant().rowFilters().getFirst().anyOf())
                .containsExactly(
                        List.of(new Filter("a", Filter.Operator.WITHIN_LAST_DAYS, List.of("90"))),
                        List.of(new Filter("b", Filter.Operator.IS_NULL, List.of())));
    }

    @Test
    void aSubjectMayHoldAColon() {
        assertThat(DecisionReader.read(changed("{\"allow\": false, \"violations\": [\"column_denied:a:b\"]}"))
                        .breaches())
                .containsExactly(new Decision.Breach(Decision.Rule.COLUMN_DENIED, "a:b"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"allow", "violations", "columns", "row_filters", "max_rows", "min_group_size"})
    void everyFieldIsRequired(String field) {
        JsonNode decision = changed("{}").without(field);
        assertThatThrownBy(() -> DecisionReader.read(decision))
                .isInstanceOf(PolicyUnavailableException.class)
                .hasMessageContaining(field);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'allow': 'true'}",
                "{'allow': false}",
                "{'violations': ['column_denied:id']}",
                "{'allow': false, 'violations': ['frowned_on:id']}",
                "{'allow': false, 'violations': ['column_denied']}",
                "{'columns': {'id': 'mask:blur'}}",
                "{'columns': ['id']}",
                "{'max_rows': 0}",
                "{'max_rows': 1.5}",
                "{'min_group_size': '5'}",
                "{'obligations': []}",
                "{'row_filters': null}",
                "{'row_filters': [{'column': 'a', 'op': 'is_null'}]}",
                "{'row_filters': [{'table': 't', 'column': 'a', 'op': 'near', 'value': 1}]}",
                "{'row_filters': [{'table': 't', 'column': 'a', 'op': 'eq', 'value': null}]}",
                "{'row_filters': [{'table': 't', 'column': 'a', 'op': 'eq', 'values': [1, 2]}]}",
                "{'row_filters': [{'table': 't', 'column': 'a', 'op': 'not_in'}]}",
                "{'row_filters': [{'table': 't', 'column': 'a', 'op': 'is_null', 'negated': true}]}",
                "{'row_filters': [{'table': 't', 'any_of': []}]}",
                "{'row_filters': [{'table': 't', 'any_of': [[]]}]}"
            })
    void whatIsNotUnderstoodIsNoDecision(String change) {
        JsonNode decision = changed(change.replace('\'', '"'));
        assertThatThrownBy(() -> DecisionReader.read(decision)).isInstanceOf(PolicyUnavailableException.class);
    }

    private static ObjectNode changed(String change) {
        ObjectNode decision = (ObjectNode) JsonMapper.shared().readTree(DECISION);
        return decision.setAll((ObjectNode) JsonMapper.shared().readTree(change));
    }
}
