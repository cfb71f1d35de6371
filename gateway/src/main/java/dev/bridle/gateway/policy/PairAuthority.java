package dev.bridle.gateway.policy;

import dev.bridle.compiler.access.Authority;
import dev.bridle.compiler.access.Grant;
import dev.bridle.compiler.access.Objection;
import dev.bridle.compiler.access.TableUse;
import dev.bridle.compiler.schema.Table;
import dev.bridle.gateway.identity.Caller;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Answers the compiler's questions about one call from the policy. Not for use by several threads. */
public final class PairAuthority implements Authority {
    private final Policy policy;
    private final Caller caller;
    private final String tool;
    private final SourceFacts source;
    private final @Nullable Integer limit;

    PairAuthority(Policy policy, Caller caller, String tool, SourceFacts source, @Nullable Integer limit) {
        this.policy = policy;
        this.caller = caller;
        this.tool = tool;
        this.source = source;
        this.limit = limit;
    }

    @Override
    public Optional<Grant> grant(Table table) {
        return Grants.of(about(table), table);
    }

    @Override
    public List<Objection> review(TableUse use) {
        Question.Use asked = new Question.Use(
                source, use.table().name(), use.columns(), use.keyColumns(), use.predicateColumns(), limit);
        return policy.decide(new Question(caller, tool, source.name(), asked)).breaches().stream()
                .map(breach -> new Objection(breach.rule().code(), breach.subject()))
                .toList();
    }

    /** Gives the code and the detail of each reason why a table has no grant. For the audit record alone. */
    public void explainHiding(Table table, BiConsumer<String, String> reasons) {
        Decision decision = about(table);
        decision.breaches().forEach(breach -> reasons.accept(breach.rule().label(), breach.subject()));
        for (String column : Grants.filterColumnsLacking(decision.grant(), table)) {
            reasons.accept("table_closed", table.name() + " lacks the column `" + column + "` that a row filter tests");
        }
    }

    private Decision about(Table table) {
        return policy.decide(Question.aboutTable(caller, tool, source, table.name()));
    }
}
