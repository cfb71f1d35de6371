package dev.bridle.bench.corpus;

import java.util.Locale;

/** The ways in which each query is sent. */
enum Mode {
    /** Everything is granted, and the guards are off. */
    OPEN,
    /** As {@link #OPEN}, with a row filter that every row passes on every table. */
    FILTERED,
    /** Everything is granted, with the default guards and limits. */
    GUARDED;

    String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
