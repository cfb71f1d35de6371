package dev.bridle.compiler.diagnostic;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Meters one compilation. A work unit is about one visit to a node. Clocks and allocation counters cost more to read
 * than a small statement costs to compile, so they are read once in {@value #UNITS_BETWEEN_READINGS} units.
 */
public final class Budget {
    private static final int UNITS_BETWEEN_READINGS = 8_192;

    private final Limits limits;
    private final LongSupplier nanoTime;
    private final LongSupplier allocatedBytes;

    private String stage = "parse";
    private long spent;
    private long spentBeforeStage;
    private long nextCheck;
    private @Nullable Reading first;
    private @Nullable Reading firstOfStage;

    private record Reading(long nanos, long bytes) {}

    public Budget(Limits limits) {
        this(limits, System::nanoTime, Budget::allocatedByThisThread);
    }

    public Budget(Limits limits, LongSupplier nanoTime, LongSupplier allocatedBytes) {
        this.limits = limits;
        this.nanoTime = nanoTime;
        this.allocatedBytes = allocatedBytes;
        scheduleCheck();
    }

    public Limits limits() {
        return limits;
    }

    /** The work units so far. */
    public long spent() {
        return spent;
    }

    public void beginStage(String name) {
        stage = name;
        spentBeforeStage = spent;
        firstOfStage = null;
        scheduleCheck();
    }

    public void spend(int units) {
        spent += units;
        if (spent > nextCheck) {
            check();
            scheduleCheck();
        }
    }

    private void scheduleCheck() {
        long workLimit = Math.min(spentBeforeStage + limits.stageWork(), limits.totalWork());
        nextCheck = Math.min(spent + UNITS_BETWEEN_READINGS, workLimit);
    }

    private void check() {
        require(spent - spentBeforeStage, limits.stageWork(), "work units in the " + stage + " stage");
        require(spent, limits.totalWork(), "work units in all");
        Reading now = new Reading(nanoTime.getAsLong(), allocatedBytes.getAsLong());
        if (first == null) {
            first = now;
        }
        if (firstOfStage == null) {
            firstOfStage = now;
        }
        require(now.bytes() - firstOfStage.bytes(), limits.stageBytes(), "bytes in the " + stage + " stage");
        require(
                millis(now.nanos() - firstOfStage.nanos()),
                limits.stageTime().toMillis(),
                "ms in the " + stage + " stage");
        require(millis(now.nanos() - first.nanos()), limits.totalTime().toMillis(), "ms in all");
    }

    private static long millis(long nanos) {
        return Duration.ofNanos(nanos).toMillis();
    }

    private static void require(long used, long allowed, String what) {
        if (used > allowed) {
            throw new Refusal(
                    Code.COMPILE_LIMIT,
                    Span.NONE,
                    "compiling the statement takes more than " + allowed + " " + what,
                    "split it into smaller statements, and name columns instead of repeating `*`");
        }
    }

    // The JVM has no such counter for a virtual thread, and answers -1; the work units still bound the memory.
    private static long allocatedByThisThread() {
        return ManagementFactory.getThreadMXBean() instanceof ThreadMXBean threads
                ? threads.getCurrentThreadAllocatedBytes()
                : -1;
    }
}
