package dev.bridle.compiler;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs the stages that recurse on a stack that their input cannot overflow (C5). */
final class Stacks {
    /** The most measured is 2.3 KiB, for nested calls in frames of the first JIT tier. */
    private static final long BYTES_PER_LEVEL = 6_144;

    /** Takes under a third of the JVM's default stack of 1 MiB. */
    private static final int LEVELS_ON_ANY_STACK = 128;

    private Stacks() {}

    static <T> T withDepth(int levels, Supplier<T> work) {
        if (levels <= LEVELS_ON_ANY_STACK) {
            return work.get();
        }
        FutureTask<T> task = new FutureTask<>(work::get);
        Thread.ofPlatform()
                .name("bridle-deep-compile")
                .daemon()
                .stackSize((levels + 256) * BYTES_PER_LEVEL)
                .start(task);
        boolean interrupted = false;
        try {
            while (true) {
                try {
                    return task.get();
                } catch (InterruptedException e) {
                    // The budget bounds the wait, and a shallow compilation would not have noticed either.
                    interrupted = true;
                }
            }
        } catch (ExecutionException e) {
            throw unchecked(e.getCause());
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private static RuntimeException unchecked(@Nullable Throwable cause) {
        if (cause instanceof Error error) {
            throw error;
        }
        return cause instanceof RuntimeException exception ? exception : new IllegalStateException(cause);
    }
}
