package dev.bridle.gateway.catalog;

/** A table or column that the source has but no statement may name (P5), with the reason and the way out. */
public record Withheld(String subject, String reason) {}
