package dev.bridle.bench.corpus;

import java.util.List;
import java.util.function.Supplier;

/**
 * One database of a suite, in one dialect, and the queries on it.
 *
 * @param script gives the SQL that creates and fills it
 */
public record CorpusDatabase(
        String suite, String name, String dialect, Supplier<String> script, List<CorpusQuery> queries) {}
