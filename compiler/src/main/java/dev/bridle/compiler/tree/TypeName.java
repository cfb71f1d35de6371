package dev.bridle.compiler.tree;

import java.util.List;

/** The target of a cast: its words in lower case, then sizes such as {@code (10, 2)}, then array brackets. */
public record TypeName(String name, List<Integer> sizes, int dimensions) {}
