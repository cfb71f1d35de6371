package dev.bridle.gateway.audit;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Which records to export. A record must match every part that is not null.
 *
 * @param table {@code table} or {@code schema.table}, in any letter case
 * @param column in any letter case; a column of {@code table} if that is given
 * @param from inclusive
 * @param until exclusive
 */
public record AuditFilter(
        @Nullable String user,
        @Nullable String table,
        @Nullable String column,
        @Nullable Instant from,
        @Nullable Instant until) {
    public static final AuditFilter ALL = new AuditFilter(null, null, null, null, null);
}
