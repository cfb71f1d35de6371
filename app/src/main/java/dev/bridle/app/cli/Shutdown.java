package dev.bridle.app.cli;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;

/** Lets a server close what it holds when the process is told to stop. */
final class Shutdown {
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private Shutdown() {}

    /** Blocks until the process is told to stop or this thread is interrupted. The process then waits for the thread. */
    static void await() {
        Thread serving = Thread.currentThread();
        CountDownLatch asked = new CountDownLatch(1);
        Thread hook = new Thread(() -> {
            asked.countDown();
            awaitEnd(serving);
        });
        Runtime.getRuntime().addShutdownHook(hook);
        try {
            asked.await();
        } catch (InterruptedException e) {
            Runtime.getRuntime().removeShutdownHook(hook);
        }
    }

    private static void awaitEnd(Thread serving) {
        try {
            serving.join(PATIENCE);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
