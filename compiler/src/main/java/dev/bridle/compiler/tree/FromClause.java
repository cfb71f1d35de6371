package dev.bridle.compiler.tree;

import java.util.ArrayList;
import java.util.List;

/** A bound FROM clause laid flat: its sources from left to right, and its joins. */
public record FromClause(List<From.Source> sources, List<From.Join> joins) {
    public static FromClause of(Select select, Trees trees) {
        FromClause clause = new FromClause(new ArrayList<>(), new ArrayList<>());
        for (From item : select.from()) {
            trees.walk(item, node -> {
                if (node instanceof From.Source source) {
                    clause.sources.add(source);
                } else if (node instanceof From.Join join) {
                    clause.joins.add(join);
                    return true;
                }
                return false;
            });
        }
        return clause;
    }

    public List<From.Scan> scans() {
        List<From.Scan> scans = new ArrayList<>();
        for (From.Source source : sources) {
            if (source instanceof From.Scan scan) {
                scans.add(scan);
            }
        }
        return scans;
    }

    /** The conjuncts that a row must meet: those of WHERE and of each inner join's ON. */
    public List<Expr> filters(Select select, Trees trees) {
        List<Expr> conditions = new ArrayList<>(trees.conjuncts(select.where()));
        for (From.Join join : joins) {
            if (!join.kind().fillsLeftWithNulls() && !join.kind().fillsRightWithNulls()) {
                conditions.addAll(trees.conjuncts(join.on()));
            }
        }
        return conditions;
    }

    /** The conjuncts of every ON. */
    public List<Expr> joinConditions(Trees trees) {
        List<Expr> conditions = new ArrayList<>();
        joins.forEach(join -> conditions.addAll(trees.conjuncts(join.on())));
        return conditions;
    }
}
