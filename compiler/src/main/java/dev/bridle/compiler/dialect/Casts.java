package dev.bridle.compiler.dialect;

import dev.bridle.compiler.schema.TypeKind;
import java.util.Optional;

/** A dialect's allow-list of cast targets (C2). */
public interface Casts {
    /** @param name as it is rendered */
    record Target(String name, TypeKind kind, boolean takesSizes) {}

    /** @param written the type's words in lower case */
    Optional<Target> target(String written);

    /** The usual targets, for a hint. */
    String examples();

    /** The kind of a column declared with this type. */
    default TypeKind declaredKind(String written) {
        return target(written).map(Target::kind).orElse(TypeKind.OTHER);
    }
}
