package dev.bridle.gateway.sql;

import dev.bridle.testkit.TestEngine;

/** Expressions that raise an error on one value and on no other. */
final class Traps {
    private Traps() {}

    /** A small integer that is not negative, or an error if the operand is 0. */
    static String onZero(TestEngine engine, String integer) {
        return switch (engine) {
            case POSTGRESQL -> "(12 / " + integer + ")";
            case SQLITE -> "(abs(" + integer + " - 9223372036854775807 - 1) % 13)";
            case MYSQL, MARIADB -> "CAST(CAST(" + integer + " AS UNSIGNED) - 1 AS SIGNED)";
        };
    }

    /** An integer, or an error if the text is {@code none}. */
    static String onNone(TestEngine engine, String text) {
        return switch (engine) {
            case POSTGRESQL -> "CAST(" + text + " AS integer)";
            case SQLITE -> "CAST(json(" + text + ") AS integer)";
            case MYSQL -> "CAST(json_extract(" + text + ", '$') AS SIGNED)";
            case MARIADB -> onZero(engine, "(" + text + " <> 'none')");
        };
    }

    /** 1, or an error if the condition holds. */
    static String when(TestEngine engine, String condition) {
        return "sign(1 + " + onZero(engine, "CASE WHEN " + condition + " THEN 0 ELSE 1 END") + ")";
    }
}
