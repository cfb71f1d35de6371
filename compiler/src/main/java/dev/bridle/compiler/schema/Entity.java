package dev.bridle.compiler.schema;

import java.util.List;

/** Whom a row is about, for counting the people in a group (G1). */
public sealed interface Entity {
    /** The primary key of a table without foreign keys; for any other table somebody has to say. */
    static Entity byDefault(Keys keys) {
        return keys.primary().isEmpty() || !keys.foreign().isEmpty()
                ? new Undeclared()
                : new IdentifiedBy(keys.primary());
    }

    record IdentifiedBy(List<String> columns) implements Entity {
        public IdentifiedBy {
            columns = List.copyOf(columns);
        }
    }

    /** The rows are about nobody, so the group floor leaves them alone. */
    record Nobody() implements Entity {}

    /** Not known, so the table is refused under a group floor. */
    record Undeclared() implements Entity {}
}
