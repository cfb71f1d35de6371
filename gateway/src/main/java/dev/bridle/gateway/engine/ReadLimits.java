package dev.bridle.gateway.engine;

import java.time.Duration;

/**
 * What one read may cost.
 *
 * @param timeout for waiting, running and fetching together (R2)
 * @param maxResultBytes of the rows as JSON; rows past it are left out and the result is truncated
 */
public record ReadLimits(Duration timeout, long maxResultBytes) {
    public static final ReadLimits DEFAULT = new ReadLimits(Duration.ofMillis(4500), 64 * 1024);

    public ReadLimits {
        if (!timeout.isPositive() || maxResultBytes <= 0) {
            throw new IllegalArgumentException("the timeout and the result size must be positive");
        }
    }
}
