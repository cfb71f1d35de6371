package dev.bridle.gateway.audit;

import dev.bridle.gateway.store.Store;
import dev.bridle.gateway.store.StoreException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Puts entries on record. Those that arrive while one commit is syncing share the next (A1). */
public final class AuditLog {
    private static final int LARGEST_GROUP = 512;
    private static final int IDLE_SECONDS = 10;

    private record Pending(EncodedEntry entry, CompletableFuture<Receipt> receipt) {}

    private final ChainTable chain;
    private final Clock clock;
    private final Queue<Pending> pending = new ConcurrentLinkedQueue<>();
    // A platform thread, since a virtual one would hold its carrier through each sync. It ends when idle.
    private final Executor writer = new ThreadPoolExecutor(
            0,
            1,
            IDLE_SECONDS,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            Thread.ofPlatform().daemon().name("bridle-audit").factory());

    public AuditLog(Store store, Clock clock) {
        this.chain = new ChainTable(store);
        this.clock = clock;
    }

    /**
     * Returns once the entry is durable.
     *
     * @throws StoreException if it may not be, in which case the caller must get no answer
     */
    public Receipt append(AuditEntry entry) {
        // Encoded here, to keep the one writer's share of the work small.
        Pending waiting = new Pending(EncodedEntry.of(entry), new CompletableFuture<>());
        pending.add(waiting);
        writer.execute(this::commitGroup);
        try {
            return waiting.receipt().join();
        } catch (CompletionException e) {
            Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
            throw new StoreException("the audit record was not written: " + cause.getMessage(), cause);
        }
    }

    private void commitGroup() {
        List<Pending> group = takeGroup();
        if (group.isEmpty()) {
            return;
        }
        try {
            List<Receipt> receipts =
                    chain.append(group.stream().map(Pending::entry).toList(), clock);
            for (int i = 0; i < group.size(); i++) {
                group.get(i).receipt().complete(receipts.get(i));
            }
        } catch (RuntimeException | Error e) {
            // Whatever went wrong, no caller may be left waiting.
            group.forEach(waiting -> waiting.receipt().completeExceptionally(e));
        }
    }

    private List<Pending> takeGroup() {
        List<Pending> group = new ArrayList<>();
        while (group.size() < LARGEST_GROUP) {
            Pending next = pending.poll();
            if (next == null) {
                break;
            }
            group.add(next);
        }
        return group;
    }
}
