package dev.bridle.compiler;

import dev.bridle.compiler.diagnostic.Limits;

/**
 * What a statement may do, beside what its grants say.
 *
 * @param maxRows {@link Integer#MAX_VALUE} for no cap at all
 */
public record Options(
        int maxRows,
        int maxComplexity,
        MissingLimit missingLimit,
        CrossJoin crossJoin,
        NullGuard nullGuard,
        Limits limits) {
    public enum MissingLimit {
        ADD,
        REFUSE
    }

    public enum CrossJoin {
        REFUSE,
        ALLOW
    }

    public enum NullGuard {
        REWRITE,
        NOTICE,
        OFF
    }

    public Options {
        if (maxRows < 0 || maxComplexity < 0) {
            throw new IllegalArgumentException("a limit cannot be negative");
        }
    }

    /** The gateway's own defaults. */
    public static Options defaults() {
        return new Options(500, 12, MissingLimit.ADD, CrossJoin.REFUSE, NullGuard.REWRITE, Limits.DEFAULT);
    }

    /** No row cap and no optional guard: a statement keeps exactly its meaning. */
    public static Options unguarded() {
        return new Options(
                Integer.MAX_VALUE, Integer.MAX_VALUE, MissingLimit.ADD, CrossJoin.ALLOW, NullGuard.OFF, Limits.DEFAULT);
    }

    public Options withMaxRows(int other) {
        return new Options(other, maxComplexity, missingLimit, crossJoin, nullGuard, limits);
    }

    public Options withMaxComplexity(int other) {
        return new Options(maxRows, other, missingLimit, crossJoin, nullGuard, limits);
    }

    public Options withMissingLimit(MissingLimit other) {
        return new Options(maxRows, maxComplexity, other, crossJoin, nullGuard, limits);
    }

    public Options withCrossJoin(CrossJoin other) {
        return new Options(maxRows, maxComplexity, missingLimit, other, nullGuard, limits);
    }

    public Options withNullGuard(NullGuard other) {
        return new Options(maxRows, maxComplexity, missingLimit, crossJoin, other, limits);
    }

    public Options withLimits(Limits other) {
        return new Options(maxRows, maxComplexity, missingLimit, crossJoin, nullGuard, other);
    }
}
