package dev.bridle.compiler.render;

/** The value of one {@code ?} in rendered SQL. */
public sealed interface Parameter {
    /** Bind with no type where the engine allows it, so that it is read as a quoted literal would be. */
    record Text(String value) implements Parameter {}

    /** Bind as a 32-bit integer when it fits in one, as a literal would be. */
    record Whole(long value) implements Parameter {}

    /** One of the hash mask's two 64-byte HMAC pads. The compiler never has the key; whoever runs the SQL does. */
    enum Pad implements Parameter {
        INNER,
        OUTER
    }
}
