package dev.bridle.compiler.tree;

import dev.bridle.compiler.diagnostic.Span;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

public record Query(Span span, boolean recursive, List<Cte> ctes, Body body, List<SortKey> orderBy, Limit limit)
        implements Body {
    public record Cte(Span span, Identifier name, List<Identifier> columns, Materialization hint, Query query) {}

    public enum Materialization {
        DEFAULT,
        MATERIALIZED,
        NOT_MATERIALIZED
    }

    public record Limit(@Nullable Expr count, @Nullable Expr offset, boolean withTies) {
        public static final Limit NONE = new Limit(null, null, false);

        public boolean isNone() {
            return count == null && offset == null;
        }

        /** The most rows that pass, when the statement says so in plain digits. */
        public OptionalLong mostRows() {
            return !withTies
                            && count instanceof Expr.Literal literal
                            && literal.whole().orElse(-1) >= 0
                    ? literal.whole()
                    : OptionalLong.empty();
        }
    }

    public static Query of(Body body) {
        return new Query(body.span(), false, List.of(), body, List.of(), Limit.NONE);
    }

    public Query withBody(Body other, List<SortKey> otherOrder) {
        return new Query(span, recursive, ctes, other, otherOrder, limit);
    }

    public Query withLimit(Limit other) {
        return new Query(span, recursive, ctes, body, orderBy, other);
    }
}
