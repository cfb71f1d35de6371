package dev.bridle.app.config;

/** A mistake in the configuration. The message says where it is and holds no secret. */
public final class ConfigurationException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public ConfigurationException(String message) {
        super(message);
    }
}
