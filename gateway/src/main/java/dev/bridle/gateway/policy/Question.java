package dev.bridle.gateway.policy;

import dev.bridle.compiler.schema.TableName;
import dev.bridle.gateway.identity.Caller;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** What the policy is asked: about a tool alone, or with a source, or with a table and the use of its columns. */
record Question(
        Caller caller,
        String tool,
        @Nullable String source,
        @Nullable Use use) {
    record Use(
            SourceFacts facts,
            TableName table,
            List<String> columns,
            List<String> keyColumns,
            List<String> predicateColumns,
            @Nullable Integer limit) {}

    static Question aboutTable(Caller caller, String tool, SourceFacts facts, TableName table) {
        return new Question(caller, tool, facts.name(), new Use(facts, table, List.of(), List.of(), List.of(), null));
    }

    ObjectNode toInput() {
        ObjectNode input = JsonNodeFactory.instance
                .objectNode()
                .put("user", caller.user())
                .put("agent", caller.agent())
                .put("purpose", caller.purpose())
                .put("tool", tool)
                .put("action", "read");
        if (source != null) {
            input.put("source", source);
        }
        if (use != null) {
            input.put("table", use.facts().schema().shortName(use.table()));
            use.columns().forEach(input.putArray("columns")::add);
            use.keyColumns().forEach(input.putArray("key_columns")::add);
            use.predicateColumns().forEach(input.putArray("predicate_columns")::add);
            input.put("limit", use.limit());
            input.set("catalog", use.facts().describe(use.table()));
        }
        return input;
    }
}
