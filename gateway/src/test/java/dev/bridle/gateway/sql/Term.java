package dev.bridle.gateway.sql;

import java.util.List;
import java.util.stream.Collectors;

/** An expression of a generated query, with what the generator knows of its values. */
record Term(String sql, Domain domain) {
    enum Domain {
        /** A positive integer to join on. */
        KEY,
        /** A small integer that is 0 only in hidden rows. */
        DIVISOR,
        NUMBER,
        /** Text that is a number except in hidden rows. */
        DIGITS,
        TEXT,
        HASH,
        PARTIAL;

        boolean isMasked() {
            return this == HASH || this == PARTIAL;
        }
    }

    static List<Term> ofDomain(List<Term> terms, Domain... domains) {
        return terms.stream()
                .filter(term -> List.of(domains).contains(term.domain()))
                .toList();
    }

    static List<Term> unmasked(List<Term> terms) {
        return terms.stream().filter(term -> !term.domain().isMasked()).toList();
    }

    static String list(List<Term> terms) {
        return terms.stream().map(Term::sql).collect(Collectors.joining(", "));
    }

    Term in(String alias) {
        return new Term(alias + "." + sql, domain);
    }
}
