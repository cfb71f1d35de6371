package dev.bridle.compiler.tree;

import java.util.List;
import java.util.stream.Collectors;

/** A name as it was written, without its quotes. */
public record Identifier(String text, Quoting quoting) {
    public enum Quoting {
        BARE,
        QUOTED,
        /** SQLite's double quotes: a name if there is such a column, else a string. */
        QUOTED_OR_STRING
    }

    public static Identifier exact(String text) {
        return new Identifier(text, Quoting.QUOTED);
    }

    public static String dotted(List<Identifier> parts) {
        return parts.stream().map(Identifier::text).collect(Collectors.joining("."));
    }
}
