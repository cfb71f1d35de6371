package dev.bridle.compiler.govern;

import dev.bridle.compiler.tree.Query;

/** A statement with its caller's rights compiled in. Only the governor makes one, and only if nothing was refused. */
public final class Governed {
    private final Query query;
    private final int rowCap;

    Governed(Query query, int rowCap) {
        this.query = query;
        this.rowCap = rowCap;
    }

    public Query query() {
        return query;
    }

    public int rowCap() {
        return rowCap;
    }
}
