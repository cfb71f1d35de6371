package dev.bridle.compiler.schema;

/**
 * A column of a table or view.
 *
 * @param declaredType the type in the engine's own words, such as {@code character varying(40)}
 * @param identifying whether a value names a person although the column is no key, as an e-mail address does (G3)
 * @param computed whether reading it runs an expression that can fail, as a view's or a virtual column's may (P3)
 */
public record Column(
        String name, TypeKind kind, String declaredType, boolean nullable, boolean identifying, boolean computed) {
    public Column(String name, TypeKind kind, String declaredType, boolean nullable, boolean identifying) {
        this(name, kind, declaredType, nullable, identifying, false);
    }

    public Column(String name, TypeKind kind, String declaredType, boolean nullable) {
        this(name, kind, declaredType, nullable, false);
    }
}
