package dev.bridle.gateway.policy;

import dev.bridle.compiler.access.Treatment;
import java.util.Arrays;
import java.util.Optional;

/** How configuration and policy spell a treatment. */
public final class Treatments {
    private Treatments() {}

    public static String label(Treatment treatment) {
        return switch (treatment) {
            case ALLOW -> "allow";
            case MASK_PARTIAL -> "mask:partial";
            case MASK_HASH -> "mask:hash";
            case DENY -> "deny";
        };
    }

    public static Optional<Treatment> named(String label) {
        return Arrays.stream(Treatment.values())
                .filter(treatment -> label(treatment).equals(label))
                .findFirst();
    }
}
