package dev.bridle.gateway.catalog;

/** A column that a row filter tests, spelt as in the configuration. */
public record FilteredColumn(String table, String column) {}
