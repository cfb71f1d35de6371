package dev.bridle.compiler.bind;

import dev.bridle.compiler.access.Treatment;
import dev.bridle.compiler.schema.TypeKind;

/**
 * A column of a statement's result. The rendered SQL does not carry the caller's names (C1), so take them from here.
 *
 * @param kind as far as the compiler can prove it
 * @param treatment the mask on any of its values, or {@code ALLOW}
 */
public record ResultColumn(String name, TypeKind kind, Treatment treatment) {}
