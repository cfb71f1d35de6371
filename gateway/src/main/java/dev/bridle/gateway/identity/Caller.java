package dev.bridle.gateway.identity;

import org.jspecify.annotations.Nullable;

/**
 * The pair behind a call: an agent, and the user for whom it acts.
 *
 * @param purpose from the credential and never from a tool's argument; it selects among the pair's tag rules
 */
public record Caller(String user, String agent, @Nullable String purpose) {
    public Caller {
        if (user.isBlank() || agent.isBlank()) {
            throw new IllegalArgumentException("a caller needs both a user and an agent");
        }
    }

    public Caller(String user, String agent) {
        this(user, agent, null);
    }
}
