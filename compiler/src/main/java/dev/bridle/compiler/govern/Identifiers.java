package dev.bridle.compiler.govern;

import dev.bridle.compiler.schema.Entity;
import dev.bridle.compiler.schema.ForeignKey;
import dev.bridle.compiler.schema.Schema;
import dev.bridle.compiler.schema.Table;
import dev.bridle.compiler.tree.Expr;
import dev.bridle.compiler.tree.Field;
import dev.bridle.compiler.tree.From;
import dev.bridle.compiler.tree.Relation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The columns of a select's tables that single people out (G3). */
final class Identifiers {
    private final Map<Relation, From.Scan> scans = new HashMap<>();
    private final Schema schema;
    private final Set<Field> joinedToOne = new HashSet<>();

    Identifiers(List<From.Scan> scans, Schema schema) {
        scans.forEach(scan -> this.scans.put(scan.relation(), scan));
        this.schema = schema;
    }

    boolean isStoredHere(Field field) {
        return scans.containsKey(field.relation());
    }

    From.Scan scan(Field field) {
        return Objects.requireNonNull(scans.get(field.relation()));
    }

    /** A column that a join sets equal to an identifier is one too. */
    void equate(Field one, Field other) {
        if (identifies(one, Set.of(one.sqlName())) || identifies(other, Set.of(other.sqlName()))) {
            joinedToOne.add(one);
            joinedToOne.add(other);
        }
    }

    /** A part of a key identifies only together with the key's other parts. */
    List<Expr.ColumnRef> among(List<Expr.ColumnRef> used) {
        List<Expr.ColumnRef> own =
                used.stream().filter(column -> isStoredHere(column.field())).toList();
        IdentityHashMap<From.Scan, Set<String>> names = new IdentityHashMap<>();
        own.forEach(column -> names.computeIfAbsent(scan(column.field()), _ -> new HashSet<>())
                .add(column.field().sqlName()));
        return own.stream()
                .filter(column -> identifies(column.field(), names.getOrDefault(scan(column.field()), Set.of())))
                .toList();
    }

    boolean identifies(Field field, Set<String> usedWith) {
        From.Scan scan = scan(field);
        Table table = scan.table();
        List<List<String>> keys = new ArrayList<>();
        table.keys().foreign().stream().filter(this::refersToPeople).forEach(key -> keys.add(key.columns()));
        if (GroupFloor.protects(scan)) {
            keys.add(table.keys().primary());
            keys.addAll(table.keys().unique());
            if (table.entity() instanceof Entity.IdentifiedBy(List<String> columns)) {
                keys.add(columns);
            }
            if (field.treatment().isMask()
                    || Objects.requireNonNull(field.column()).identifying()) {
                return true;
            }
        }
        return joinedToOne.contains(field)
                || keys.stream().anyMatch(key -> key.contains(field.sqlName()) && usedWith.containsAll(key));
    }

    private boolean refersToPeople(ForeignKey key) {
        return !schema.table(key.target())
                .map(target -> target.entity() instanceof Entity.Nobody)
                .orElse(false);
    }
}
