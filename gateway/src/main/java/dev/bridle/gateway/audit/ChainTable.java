package dev.bridle.gateway.audit;

import dev.bridle.gateway.store.Store;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.PreparedBatch;

/** The chain's table in the store. */
final class ChainTable {
    private static final int PAGE_ROWS = 256;

    private record Head(long number, String hash) {}

    private final Store store;

    ChainTable(Store store) {
        this.store = store;
    }

    /** Adds the entries in one transaction, within which the head is read, so that processes share one chain (A2). */
    List<Receipt> append(List<EncodedEntry> entries, Clock clock) {
        return store.write(handle -> {
            Head head = head(handle);
            long now = ChronoUnit.MICROS.between(Instant.EPOCH, clock.instant());
            List<Receipt> receipts = new ArrayList<>(entries.size());
            try (PreparedBatch batch = handle.prepareBatch("""
                    INSERT INTO audit_records (number, format, time_micros, fingerprint, record, hash, salt, personal)
                    VALUES (?, ?, ?, ?, ?, ?, ?, ?)
                    """)) {
                for (EncodedEntry entry : entries) {
                    Link link = Link.following(head.hash(), head.number() + 1, now, entry);
                    batch.bind(0, link.number())
                            .bind(1, link.format())
                            .bind(2, link.timeMicros())
                            .bind(3, link.fingerprint())
                            .bind(4, link.record())
                            .bind(5, link.hash())
                            .bind(6, link.salt())
                            .bind(7, link.personal())
                            .add();
                    receipts.add(link.receipt());
                    head = new Head(link.number(), link.hash());
                }
                batch.execute();
            }
            return receipts;
        });
    }

    /** The records there are now, in order, a page at a time so that no long transaction holds up the writers. */
    Iterator<Link> links() {
        long last = store.read(ChainTable::head).number();
        Stream<List<Link>> pages = Stream.iterate(
                page(Long.MIN_VALUE, last),
                page -> !page.isEmpty(),
                page -> page(page.getLast().number(), last));
        return pages.flatMap(List::stream).iterator();
    }

    private List<Link> page(long after, long last) {
        return store.read(handle -> handle.select("""
                        SELECT number, format, time_micros, fingerprint, record, hash, salt, personal
                        FROM audit_records WHERE number > ? AND number <= ? ORDER BY number LIMIT ?
                        """, after, last, PAGE_ROWS)
                .setFetchSize(PAGE_ROWS)
                .map((row, _) -> new Link(
                        row.getLong(1),
                        row.getInt(2),
                        row.getLong(3),
                        row.getString(4),
                        row.getString(5),
                        row.getString(6),
                        row.getString(7),
                        row.getString(8)))
                .list());
    }

    private static Head head(Handle handle) {
        return handle.createQuery("SELECT number, hash FROM audit_records ORDER BY number DESC LIMIT 1")
                .map((row, _) -> new Head(row.getLong(1), row.getString(2)))
                .findOne()
                .orElse(new Head(0, Link.GENESIS));
    }
}
