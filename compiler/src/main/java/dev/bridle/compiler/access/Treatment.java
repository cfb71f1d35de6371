package dev.bridle.compiler.access;

/** How a column is shown, from the most open to the strictest. */
public enum Treatment {
    ALLOW,
    MASK_PARTIAL,
    MASK_HASH,
    DENY;

    public boolean isMask() {
        return this == MASK_PARTIAL || this == MASK_HASH;
    }
}
