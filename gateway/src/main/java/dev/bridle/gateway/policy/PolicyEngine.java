package dev.bridle.gateway.policy;

import tools.jackson.databind.JsonNode;

/** Evaluates {@code data.bridle.authz.decision}. Safe for use by several threads. */
public interface PolicyEngine {
    /**
     * The decision as the policy gave it, unchecked.
     *
     * @throws PolicyUnavailableException if there is none
     */
    JsonNode evaluate(JsonNode input);

    /** A digest of the policy and its data. While it stays the same, so does the decision on any input. */
    String version();
}
