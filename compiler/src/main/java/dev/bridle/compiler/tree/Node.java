package dev.bridle.compiler.tree;

import dev.bridle.compiler.diagnostic.Span;

/** A part of a statement. One tree serves every stage; binding replaces the caller's names by identities (C4). */
public sealed interface Node permits Expr, Body, From {
    Span span();
}
