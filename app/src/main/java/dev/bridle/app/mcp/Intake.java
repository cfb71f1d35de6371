package dev.bridle.app.mcp;

import io.javalin.http.Handler;
import io.javalin.http.HttpStatus;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Counts the requests being answered, so that a server that is stopping can take no more and wait for those. */
final class Intake {
    private static final int ALL = Integer.MAX_VALUE;

    private final Semaphore places = new Semaphore(ALL);
    private volatile boolean open = true;

    Handler admitting(Handler handler) {
        return http -> {
            if (!open || !places.tryAcquire()) {
                HttpEndpoint.turnAway(http, HttpStatus.SERVICE_UNAVAILABLE, "The server is stopping");
                return;
            }
            try {
                handler.handle(http);
            } finally {
                places.release();
            }
        };
    }

    /** Turns new requests away from now on. Returns whether those under way ended in time. */
    boolean drain(Duration patience) {
        open = false;
        try {
            boolean drained = places.tryAcquire(ALL, patience.toNanos(), TimeUnit.NANOSECONDS);
            if (drained) {
                places.release(ALL);
            }
            return drained;
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
