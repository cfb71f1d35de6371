package dev.bridle.compiler.syntax;

import dev.bridle.compiler.dialect.Token;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A statement's tokens, in parallel arrays, since an object for each would cost more than the rest of lexing. */
public final class Tokens {
    private final String sql;
    private Token[] kinds;
    private int[] bounds;
    private @Nullable String[] values;
    private int count;
    private int depthBound;

    Tokens(String sql, int expectedCount) {
        this.sql = sql;
        this.kinds = new Token[expectedCount];
        this.bounds = new int[2 * expectedCount];
        this.values = new String[expectedCount];
    }

    /** No tree of these tokens is deeper than this: only a keyword, an operator or a bracket adds a level (C5). */
    public int depthBound() {
        return depthBound;
    }

    String sql() {
        return sql;
    }

    int count() {
        return count;
    }

    Token kind(int index) {
        return index < count ? kinds[index] : Token.END_OF_TEXT;
    }

    int start(int index) {
        return bounds[2 * index];
    }

    int end(int index) {
        return bounds[2 * index + 1];
    }

    /** The decoded value of a string, quoted name or number; else the text as written. */
    String text(int index) {
        String value = values[index];
        return value != null ? value : sql.substring(start(index), end(index));
    }

    void add(Token kind, int start, int end, @Nullable String value) {
        if (count == kinds.length) {
            kinds = Arrays.copyOf(kinds, 2 * count);
            bounds = Arrays.copyOf(bounds, 4 * count);
            values = Arrays.copyOf(values, 2 * count);
        }
        kinds[count] = kind;
        bounds[2 * count] = start;
        bounds[2 * count + 1] = end;
        values[count++] = value;
        boolean flat = value != null
                || kind == Token.WORD
                || kind == Token.COMMA
                || kind == Token.DOT
                || kind == Token.AS
                || kind == Token.CLOSE;
        depthBound += flat ? 0 : 1;
    }
}
