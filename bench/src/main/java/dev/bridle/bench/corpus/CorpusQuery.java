package dev.bridle.bench.corpus;

/** @param listedAsInvalid whether it comes from {@code invalid.jsonl}; the engine at hand may still accept it */
public record CorpusQuery(String id, String sql, boolean listedAsInvalid) {}
