package dev.bridle.compiler.tree;

public record SortKey(Expr key, boolean descending, Nulls nulls) {
    public enum Nulls {
        DEFAULT,
        FIRST,
        LAST
    }

    public SortKey withKey(Expr other) {
        return new SortKey(other, descending, nulls);
    }
}
