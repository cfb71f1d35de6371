package dev.bridle.compiler.bind;

import dev.bridle.compiler.tree.Relation;

/** Makes the names that stand for the caller's own in rendered SQL (C1). Each is used once in a statement. */
public final class Names {
    private static final String COLUMN_PREFIX = "#";

    private int relations;
    private int ctes;
    private int columns;

    Names() {}

    public Relation relation(String label) {
        return new Relation("t" + ++relations, label);
    }

    String cte() {
        return "cte" + ++ctes;
    }

    public String column() {
        return COLUMN_PREFIX + ++columns;
    }

    static boolean looksGenerated(String column) {
        return column.startsWith(COLUMN_PREFIX);
    }
}
