package dev.bridle.gateway.read;

import dev.bridle.compiler.diagnostic.Code;
import dev.bridle.compiler.schema.Digest;
import dev.bridle.compiler.schema.Table;
import dev.bridle.gateway.policy.Policy;
import dev.bridle.gateway.policy.SourceFacts;
import dev.bridle.gateway.read.Sources.Reached;
import dev.bridle.gateway.tool.Call;
import dev.bridle.gateway.tool.Excerpts;
import dev.bridle.gateway.tool.Outcome;
import dev.bridle.gateway.tool.Tool;
import dev.bridle.gateway.tool.ToolDefinition;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Lists the tables that the pair sees, a page at a time. */
final class ListTables implements Tool {
    private static final int PAGE_SIZE = 100;

    private record Entry(
            Source source, String name, @Nullable String description) {
        boolean mentions(Set<String> words) {
            String text = (name + " " + Objects.toString(description, "")).toLowerCase(Locale.ROOT);
            return words.stream().allMatch(text::contains);
        }

        // A cursor names the last table given. It holds nothing that the pair has not seen.
        String cursor() {
            byte[] place = (source.name() + ":" + name).getBytes(StandardCharsets.UTF_8);
            return Base64.getUrlEncoder().withoutPadding().encodeToString(place);
        }
    }

    private final Sources sources;
    private final Policy policy;

    ListTables(Sources sources, Policy policy) {
        this.sources = sources;
        this.policy = policy;
    }

    @Override
    public ToolDefinition definition() {
        return ReadTools.LIST_TABLES;
    }

    @Override
    public Outcome run(Call call) {
        return sources.inEach(call, (reached, down) -> list(call, reached, down));
    }

    private Outcome list(Call call, List<Reached> reached, List<String> down) {
        List<Entry> matches = matches(call, reached);
        OptionalInt start = start(matches, call.arguments().optionalText("cursor"));
        if (start.isEmpty()) {
            return Outcome.refused(
                    Code.INVALID_CURSOR,
                    "cursor",
                    "the cursor is not from this listing",
                    "send the same `search` as before, or start again without `cursor`");
        }
        int end = Math.min(start.getAsInt() + PAGE_SIZE, matches.size());
        List<Entry> page = matches.subList(start.getAsInt(), end);

        ObjectNode body = JsonNodeFactory.instance.objectNode();
        ArrayNode named = body.putArray("sources");
        reached.forEach(one -> named.addObject()
                .put("name", one.source().name())
                .put("dialect", one.facts().dialect().name()));
        down.forEach(name -> named.addObject().put("name", name).put("unavailable", true));
        ArrayNode tables = body.putArray("tables");
        page.forEach(entry -> write(entry, named.size() > 1, tables.addObject()));
        body.put("total", matches.size());
        if (end < matches.size()) {
            body.put("cursor", page.getLast().cursor());
        }
        if (reached.size() == 1) {
            call.trail()
                    .source(
                            reached.getFirst().source().name(),
                            reached.getFirst().facts().schema());
        }
        call.trail().result(page.size(), new Digest().add(body.toString()).hex());
        return new Outcome.Answered(body);
    }

    private List<Entry> matches(Call call, List<Reached> reached) {
        String search = Objects.toString(call.arguments().optionalText("search"), "");
        Set<String> words = Set.copyOf(List.of(search.toLowerCase(Locale.ROOT).split("\\s+", -1)));
        List<Entry> matches = new ArrayList<>();
        for (Reached one : reached) {
            SourceFacts facts = one.facts();
            for (Table table : policy.visibleTables(call.caller(), call.tool(), facts)) {
                String description = facts.catalog().info(table.name()).description();
                Entry entry = new Entry(one.source(), facts.schema().shortName(table.name()), description);
                if (entry.mentions(words)) {
                    matches.add(entry);
                }
            }
        }
        return matches;
    }

    private static OptionalInt start(List<Entry> matches, @Nullable String cursor) {
        if (cursor == null || cursor.isEmpty()) {
            return OptionalInt.of(0);
        }
        return IntStream.rangeClosed(1, matches.size())
                .filter(position -> matches.get(position - 1).cursor().equals(cursor))
                .findFirst();
    }

    private static void write(Entry entry, boolean severalSources, ObjectNode into) {
        into.put("name", entry.name());
        if (severalSources) {
            into.put("source", entry.source().name());
        }
        if (entry.description() != null) {
            into.put("description", Excerpts.of(entry.description()));
        }
    }
}
