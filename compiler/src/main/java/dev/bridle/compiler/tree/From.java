package dev.bridle.compiler.tree;

import dev.bridle.compiler.access.Grant;
import dev.bridle.compiler.access.Treatment;
import dev.bridle.compiler.diagnostic.Span;
import dev.bridle.compiler.schema.Table;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An item of a FROM clause. */
public sealed interface From extends Node {
    /** @param types one for each column where the caller defines a function's columns; else empty */
    record Alias(Identifier name, List<Identifier> columns, List<TypeName> types) {
        public Alias(Identifier name, List<Identifier> columns) {
            this(name, columns, List.of());
        }

        public static Alias of(String name) {
            return new Alias(Identifier.exact(name), List.of());
        }
    }

    /** A table or CTE by name. */
    record Named(
            Span span, List<Identifier> parts, @Nullable Alias alias) implements From {}

    record Derived(
            Span span,
            boolean lateral,
            Query query,
            @Nullable Alias alias) implements From {}

    record TableFunction(
            Span span,
            Expr.Call call,
            boolean ordinality,
            @Nullable Alias alias) implements From {}

    /** Binding turns NATURAL and USING into {@code on}. */
    record Join(
            Span span,
            Kind kind,
            boolean natural,
            From left,
            From right,
            @Nullable Expr on,
            List<Expr.Name> using) implements From {
        public enum Kind {
            INNER,
            CROSS,
            LEFT,
            RIGHT,
            FULL;

            public boolean fillsLeftWithNulls() {
                return this == RIGHT || this == FULL;
            }

            public boolean fillsRightWithNulls() {
                return this == LEFT || this == FULL;
            }
        }
    }

    /** A bound item that is not a join. */
    sealed interface Source extends From {
        Relation relation();
    }

    /** A bound table of the schema. */
    record Scan(Span span, Relation relation, Table table, Grant grant) implements Source {
        /** Whether the statement sees anything other than the table as it is stored. */
        public boolean isRestricted() {
            return isFiltered() || isMasked() || relation.fields().stream().anyMatch(Scan::couldCaptureAWord);
        }

        /** A denied column stays in reach of the engine, which may take it for an unqualified word of ours. */
        private static boolean couldCaptureAWord(Field field) {
            String name = field.sqlName();
            return field.treatment() == Treatment.DENY
                    && (name.startsWith("#") || name.equalsIgnoreCase("true") || name.equalsIgnoreCase("false"));
        }

        public boolean isFiltered() {
            return !grant.rowFilters().isEmpty();
        }

        public boolean isMasked() {
            for (Field field : relation.fields()) {
                if (field.treatment().isMask()) {
                    return true;
                }
            }
            return false;
        }
    }

    /** A bound CTE reference, derived table or table function: {@code item}, under names of ours. */
    record Computed(Span span, Relation relation, From item) implements Source {
        public static Computed derived(Relation relation, Query query) {
            return new Computed(Span.NONE, relation, new Derived(Span.NONE, false, query, Alias.of(relation.alias())));
        }
    }
}
