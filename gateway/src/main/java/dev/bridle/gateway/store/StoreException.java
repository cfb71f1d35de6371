package dev.bridle.gateway.store;

/** The state could not be read or written. The message is for the operator and holds no secret. */
public final class StoreException extends RuntimeException {
    public StoreException(String message) {
        super(message);
    }

    public StoreException(String message, Throwable cause) {
        super(message, cause);
    }
}
