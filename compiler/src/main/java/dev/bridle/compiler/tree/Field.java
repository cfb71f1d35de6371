package dev.bridle.compiler.tree;

import dev.bridle.compiler.access.Treatment;
import dev.bridle.compiler.diagnostic.Budget;
import dev.bridle.compiler.diagnostic.Span;
import dev.bridle.compiler.schema.Column;
import dev.bridle.compiler.schema.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The identity of a column in one statement (C4), and where its values come from. Compared by identity. */
public final class Field {
    private final @Nullable Relation relation;
    private final String name;
    private final String sqlName;
    private final TypeKind kind;
    private final @Nullable Column column;
    private final Treatment treatment;
    private final List<Origin> origins;

    /** One source of a field's values. A set operation gives a field several. */
    public sealed interface Origin {
        /** Another field's values, unchanged. */
        record Copy(Field field) implements Origin {}

        record Formula(Expr expression) implements Origin {}
    }

    /** An output of a query, with no origin yet. */
    public Field(String name, String sqlName, TypeKind kind) {
        this(null, name, sqlName, kind, null, Treatment.ALLOW, new ArrayList<>(1));
    }

    Field(Relation relation, String name, Column column, Treatment treatment) {
        this(
                relation,
                name,
                column.name(),
                treatment == Treatment.ALLOW ? column.kind() : TypeKind.UNKNOWN,
                column,
                treatment,
                List.of());
    }

    Field(Relation relation, String name, Field output) {
        this(relation, name, output.sqlName, output.kind, null, Treatment.ALLOW, List.of(new Origin.Copy(output)));
    }

    private Field(
            @Nullable Relation relation,
            String name,
            String sqlName,
            TypeKind kind,
            @Nullable Column column,
            Treatment treatment,
            List<Origin> origins) {
        this.relation = relation;
        this.name = name;
        this.sqlName = sqlName;
        this.kind = kind;
        this.column = column;
        this.treatment = treatment;
        this.origins = origins;
    }

    /** Absent for a query's output. */
    public @Nullable Relation relation() {
        return relation;
    }

    /** What the caller calls it. */
    public String name() {
        return name;
    }

    /** What rendered SQL calls it: a name from the schema, or a generated one (C1). */
    public String sqlName() {
        return sqlName;
    }

    /** Unknown for a masked or denied column, so that no message tells of its type. */
    public TypeKind kind() {
        return kind;
    }

    /** Present for a column of a stored table. */
    public @Nullable Column column() {
        return column;
    }

    /** The policy's word on a stored column. Any other field is as its origins are. */
    public Treatment treatment() {
        return treatment;
    }

    public List<Origin> origins() {
        return origins;
    }

    public Field from(Origin origin) {
        origins.add(origin);
        return this;
    }

    /** Visits this field and each that it copies, however indirectly, except computed ones already {@code visited}. */
    public void visitCopied(Budget budget, Set<Field> visited, Consumer<Field> action) {
        Walker<Field> walker = new Walker<>(budget);
        walker.run(this, field -> {
            if (field.column != null || visited.add(field)) {
                action.accept(field);
                for (Origin origin : field.origins) {
                    if (origin instanceof Origin.Copy(Field copied)) {
                        walker.schedule(copied);
                    }
                }
            }
        });
    }

    public Expr.ColumnRef reference() {
        return new Expr.ColumnRef(Span.NONE, this);
    }
}
