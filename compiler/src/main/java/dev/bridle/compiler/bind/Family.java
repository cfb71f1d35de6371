package dev.bridle.compiler.bind;

import dev.bridle.compiler.schema.TypeKind;
import java.util.UUID;

/** The kinds that never convert into each other unasked where types are strict. */
enum Family {
    NUMBER("a number"),
    TEXT("text"),
    TIME("a date, time or interval"),
    BOOLEAN("a boolean"),
    /** Nothing is proven of it, so nothing is refused for it. */
    UNPROVEN("a value");

    final String label;

    Family(String label) {
        this.label = label;
    }

    static Family of(TypeKind kind) {
        return switch (kind) {
            case INTEGER, DECIMAL, FLOAT -> NUMBER;
            case TEXT -> TEXT;
            case DATE, TIME, TIMESTAMP, TIMESTAMPTZ, INTERVAL -> TIME;
            case BOOLEAN -> BOOLEAN;
            case UUID, BINARY, JSON, ARRAY, OTHER, UNKNOWN -> UNPROVEN;
        };
    }

    boolean contradicts(Family other) {
        return this != UNPROVEN && other != UNPROVEN && this != other;
    }
}
