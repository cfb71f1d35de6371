package dev.bridle.bench.corpus;

/** How the gateway's reply stands to the engine's own. */
enum Verdict {
    /** The same columns and rows, and in the same order if the query asks for one. */
    SAME,
    /** As {@link #SAME}, but a column has another name, which engines do not promise for one without an alias. */
    RENAMED,
    /** Other rows or another order, shown by {@link Ties} to be as right. */
    TIED,
    /** The engine's own answer changed during the call, and the reply lies between. */
    CLOCK,
    DIFFERENT,
    /** Refused, or failed. */
    UNANSWERED
}
