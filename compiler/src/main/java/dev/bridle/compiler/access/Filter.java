package dev.bridle.compiler.access;

import java.util.List;
import java.util.Locale;

/**
 * A condition on one column, from a policy or from a tool's arguments.
 *
 * @param values as text; the compiler converts them by the column's type
 */
public record Filter(String column, Operator operator, List<String> values) {
    public Filter {
        values = List.copyOf(values);
    }

    public enum Operator {
        EQ,
        NE,
        LT,
        LE,
        GT,
        GE,
        IN,
        NOT_IN,
        LIKE,
        IS_NULL,
        NOT_NULL,
        WITHIN_LAST_DAYS;

        /** The operator as users spell it, such as {@code not_in}. */
        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }

        public boolean takes(int valueCount) {
            return switch (this) {
                case IS_NULL, NOT_NULL -> valueCount == 0;
                case IN, NOT_IN -> true;
                case EQ, NE, LT, LE, GT, GE, LIKE, WITHIN_LAST_DAYS -> valueCount == 1;
            };
        }
    }
}
