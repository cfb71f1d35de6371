package dev.bridle.bench.corpus;

import java.util.Set;

/** What came of one query on one engine. */
sealed interface Finding {
    CorpusQuery query();

    /**
     * The engine runs it.
     *
     * @param guards what the default guards did to it, such as {@code refused too_complex}; empty if nothing
     */
    record Accepted(CorpusQuery query, Oracle.Judgement open, Oracle.Judgement filtered, Set<String> guards)
            implements Finding {
        Oracle.Judgement in(Mode mode) {
            return mode == Mode.FILTERED ? filtered : open;
        }
    }

    /**
     * The engine rejects it.
     *
     * @param caught whether the gateway refused it first, with a span
     * @param answered whether the gateway gave rows all the same
     */
    record Rejected(CorpusQuery query, String error, boolean caught, boolean answered) implements Finding {}
}
