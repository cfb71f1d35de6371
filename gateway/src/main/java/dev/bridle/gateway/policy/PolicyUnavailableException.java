package dev.bridle.gateway.policy;

/** The policy gave no decision, or one that is not understood. The message is for the operator. */
public final class PolicyUnavailableException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    PolicyUnavailableException(String message) {
        super(message);
    }

    PolicyUnavailableException(String message, Throwable cause) {
        super(message, cause);
    }
}
