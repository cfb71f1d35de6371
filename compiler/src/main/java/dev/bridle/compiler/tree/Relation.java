package dev.bridle.compiler.tree;

import dev.bridle.compiler.access.Treatment;
import dev.bridle.compiler.schema.Column;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One occurrence of a table, CTE, subquery or function in a FROM clause. Compared by identity. */
public final class Relation {
    private final String alias;
    private final String label;
    private final List<Field> fields = new ArrayList<>();
    private List<String> primaryKey = List.of();
    private boolean filledWithNulls;

    /**
     * @param alias its name in rendered SQL
     * @param label its name in messages
     */
    public Relation(String alias, String label) {
        this.alias = alias;
        this.label = label;
    }

    public String alias() {
        return alias;
    }

    public String label() {
        return label;
    }

    public List<Field> fields() {
        return fields;
    }

    /** Adds a column of a stored table. */
    public Field add(String name, Column column, Treatment treatment) {
        Field field = new Field(this, name, column, treatment);
        fields.add(field);
        return field;
    }

    /** Adds a column that shows a query's or function's output. */
    public Field add(String name, Field output) {
        Field field = new Field(this, name, output);
        fields.add(field);
        return field;
    }

    public void keyBy(List<String> columns) {
        primaryKey = columns;
    }

    /** The stored tables whose whole primary key is among these columns. */
    public static Set<Relation> keyedBy(Collection<Field> columns) {
        Map<Relation, Set<String>> names = new HashMap<>();
        for (Field column : columns) {
            Relation relation = column.relation();
            if (relation != null && !relation.primaryKey.isEmpty()) {
                names.computeIfAbsent(relation, _ -> new HashSet<>()).add(column.sqlName());
            }
        }
        names.entrySet().removeIf(named -> !named.getValue().containsAll(named.getKey().primaryKey));
        return names.keySet();
    }

    /** Whether an outer join can supply a row of NULLs in place of this relation's. */
    public boolean isFilledWithNulls() {
        return filledWithNulls;
    }

    public void fillWithNulls() {
        filledWithNulls = true;
    }
}
