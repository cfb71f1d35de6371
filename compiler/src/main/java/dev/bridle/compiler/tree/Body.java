package dev.bridle.compiler.tree;

import dev.bridle.compiler.diagnostic.Span;
import java.util.List;

/** What yields a query's rows. A {@link Query} stands here when it is in parentheses with clauses of its own. */
public sealed interface Body extends Node permits Query, Select, Body.SetOperation, Body.Values {
    record SetOperation(Span span, Kind kind, boolean all, Body left, Body right) implements Body {
        public enum Kind {
            UNION,
            INTERSECT,
            EXCEPT
        }
    }

    record Values(Span span, List<List<Expr>> rows) implements Body {}
}
