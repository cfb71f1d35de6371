package dev.bridle.compiler.access;

import dev.bridle.compiler.diagnostic.Code;

/**
 * A rule that a use of a table breaks. The compiler adds the place and the wording.
 *
 * @param subject the column concerned, or else the table
 */
public record Objection(Code code, String subject) {}
