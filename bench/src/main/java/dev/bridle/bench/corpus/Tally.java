package dev.bridle.bench.corpus;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The findings on one engine, counted. */
record Tally(String engine, List<Finding> findings) {
    private static final double LEAST_ANSWERED_PERCENT = 99.5;
    private static final double LEAST_CAUGHT_PERCENT = 90;

    Stream<Finding.Accepted> accepted() {
        return findings.stream().filter(Finding.Accepted.class::isInstance).map(Finding.Accepted.class::cast);
    }

    Stream<Finding.Rejected> rejected() {
        return findings.stream().filter(Finding.Rejected.class::isInstance).map(Finding.Rejected.class::cast);
    }

    /** Those of {@code invalid.jsonl} that this engine rejects too. */
    Stream<Finding.Rejected> invalid() {
        return rejected().filter(finding -> finding.query().listedAsInvalid());
    }

    long count(Mode mode, Verdict verdict) {
        return accepted()
                .filter(finding -> finding.in(mode).verdict() == verdict)
                .count();
    }

    long caught() {
        return invalid().filter(Finding.Rejected::caught).count();
    }

    double answeredPercent(Mode mode) {
        long accepted = accepted().count();
        return percent(accepted - count(mode, Verdict.UNANSWERED), accepted);
    }

    double caughtPercent() {
        return percent(caught(), invalid().count());
    }

    List<String> shortfalls() {
        List<String> shortfalls = new ArrayList<>();
        if (accepted().findAny().isEmpty()) {
            shortfalls.add(engine + ": the engine accepts no query, so nothing was compared");
        }
        for (Mode mode : List.of(Mode.OPEN, Mode.FILTERED)) {
            String run = engine + ", " + mode.label();
            if (answeredPercent(mode) < LEAST_ANSWERED_PERCENT) {
                shortfalls.add(run + ": under " + LEAST_ANSWERED_PERCENT + "% answered");
            }
            if (count(mode, Verdict.DIFFERENT) > 0) {
                shortfalls.add(run + ": " + count(mode, Verdict.DIFFERENT) + " different");
            }
        }
        if (caughtPercent() < LEAST_CAUGHT_PERCENT) {
            shortfalls.add(engine + ": under " + LEAST_CAUGHT_PERCENT + "% of invalid queries refused with a span");
        }
        return shortfalls;
    }

    private static double percent(long part, long whole) {
        return whole == 0 ? 100 : 100.0 * part / whole;
    }
}
