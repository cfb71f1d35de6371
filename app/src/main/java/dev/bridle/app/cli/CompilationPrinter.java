package dev.bridle.app.cli;

import dev.bridle.compiler.Compilation;
import dev.bridle.compiler.render.Parameter;
import dev.bridle.gateway.tool.Outcome;
import dev.bridle.gateway.tool.Reply;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Shows what came of {@code compile}. A refusal looks as one from the gateway does. */
final class CompilationPrinter {
    private static final long LARGEST_EXACT_JSON_NUMBER = 1L << 53;

    private final Terminal terminal;
    private final boolean json;

    CompilationPrinter(Terminal terminal, boolean json) {
        this.terminal = terminal;
        this.json = json;
    }

    void print(Compilation compilation, String sql) {
        switch (compilation) {
            case Compilation.Plan plan when json -> terminal.out().println(reply(new Outcome.Answered(body(plan))));
            case Compilation.Plan plan -> print(plan);
            case Compilation.Refused refused -> print(reply(new Outcome.Refused(refused.violations())), sql);
        }
    }

    /** The parameters are comments, and JSON keeps each on its line, so the whole output is still SQL. */
    private void print(Compilation.Plan plan) {
        StringBuilder text = new StringBuilder(plan.statement().sql());
        List<Parameter> parameters = plan.statement().parameters();
        for (int i = 0; i < parameters.size(); i++) {
            text.append("\n-- parameter ").append(i + 1).append(": ").append(value(parameters.get(i)));
        }
        terminal.out().println(text);
    }

    private void print(String refusal, String sql) {
        if (json) {
            terminal.out().println(refusal);
        } else {
            new ReplyPrinter(terminal).print(JsonMapper.shared().readTree(refusal), sql);
        }
    }

    private static String reply(Outcome outcome) {
        return Reply.of(outcome, null).json();
    }

    private static ObjectNode body(Compilation.Plan plan) {
        ObjectNode body = JsonNodeFactory.instance
                .objectNode()
                .put("sql", plan.statement().sql());
        ArrayNode parameters = body.putArray("parameters");
        plan.statement().parameters().forEach(parameter -> parameters.add(value(parameter)));
        if (!plan.columns().isEmpty()) {
            ArrayNode columns = body.putArray("columns");
            plan.columns()
                    .forEach(column -> columns.addObject()
                            .put("name", column.name())
                            .put("type", column.kind().label()));
        }
        return body;
    }

    private static JsonNode value(Parameter parameter) {
        JsonNodeFactory nodes = JsonNodeFactory.instance;
        return switch (parameter) {
            case Parameter.Text(String text) -> nodes.stringNode(text);
            case Parameter.Whole(long whole) ->
                Math.abs(whole) <= LARGEST_EXACT_JSON_NUMBER
                        ? nodes.numberNode(whole)
                        : nodes.stringNode(Long.toString(whole));
            case Parameter.Pad _ -> throw new IllegalStateException("nothing is masked without a policy");
        };
    }
}
