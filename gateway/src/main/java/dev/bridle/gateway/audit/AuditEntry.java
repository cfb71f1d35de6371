package dev.bridle.gateway.audit;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One event to put on record (A2). Everything but {@code personal} is in the chain for good, so text that a caller
 * wrote belongs there alone.
 *
 * @param decision the reply's status, such as {@code ok}, {@code refused} or {@code failed}
 * @param violations their codes
 * @param fingerprint the plan's, if a statement was compiled
 */
public record AuditEntry(
        Kind kind,
        @Nullable String user,
        @Nullable String agent,
        @Nullable String purpose,
        @Nullable String tool,
        @Nullable String source,
        List<TableAccess> tables,
        @Nullable String policyVersion,
        @Nullable String schemaDigest,
        @Nullable String decision,
        List<String> violations,
        @Nullable String fingerprint,
        @Nullable Integer rowCount,
        @Nullable String resultDigest,
        PersonalText personal) {
    public AuditEntry {
        tables = List.copyOf(tables);
        violations = List.copyOf(violations);
    }

    public enum Kind {
        CALL,
        EXPORT;

        String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public static Builder builder(Kind kind) {
        return new Builder(kind);
    }

    /** Gathers an entry as a call goes its way. */
    public static final class Builder {
        private final Kind kind;
        private @Nullable String user;
        private @Nullable String agent;
        private @Nullable String purpose;
        private @Nullable String tool;
        private @Nullable String source;
        private List<TableAccess> tables = List.of();
        private @Nullable String policyVersion;
        private @Nullable String schemaDigest;
        private @Nullable String decision;
        private List<String> violations = List.of();
        private @Nullable String fingerprint;
        private @Nullable Integer rowCount;
        private @Nullable String resultDigest;
        private PersonalText personal = PersonalText.NONE;

        private Builder(Kind kind) {
            this.kind = kind;
        }

        public Builder user(@Nullable String user) {
            this.user = user;
            return this;
        }

        public Builder agent(@Nullable String agent) {
            this.agent = agent;
            return this;
        }

        public Builder purpose(@Nullable String purpose) {
            this.purpose = purpose;
            return this;
        }

        public Builder tool(@Nullable String tool) {
            this.tool = tool;
            return this;
        }

        public Builder source(@Nullable String source) {
            this.source = source;
            return this;
        }

        public Builder tables(List<TableAccess> tables) {
            this.tables = tables;
            return this;
        }

        public Builder policyVersion(@Nullable String policyVersion) {
            this.policyVersion = policyVersion;
            return this;
        }

        public Builder schemaDigest(@Nullable String schemaDigest) {
            this.schemaDigest = schemaDigest;
            return this;
        }

        public Builder decision(@Nullable String decision) {
            this.decision = decision;
            return this;
        }

        public Builder violations(List<String> violations) {
            this.violations = violations;
            return this;
        }

        public Builder fingerprint(@Nullable String fingerprint) {
            this.fingerprint = fingerprint;
            return this;
        }

        public Builder personal(PersonalText personal) {
            this.personal = personal;
            return this;
        }

        public Builder result(int rowCount, String resultDigest) {
            this.rowCount = rowCount;
            this.resultDigest = resultDigest;
            return this;
        }

        public AuditEntry build() {
            return new AuditEntry(
                    kind,
                    user,
                    agent,
                    purpose,
                    tool,
                    source,
                    tables,
                    policyVersion,
                    schemaDigest,
                    decision,
                    violations,
                    fingerprint,
                    rowCount,
                    resultDigest,
                    personal);
        }
    }
}
