package dev.bridle.compiler.diagnostic;

import java.util.Locale;

/** Why a call was refused or failed. Programs read these, so a name never changes. */
public enum Code {
    SYNTAX_ERROR,
    UNSUPPORTED_SYNTAX,
    UNSUPPORTED_BY_TARGET,
    NOT_READ_ONLY,
    MULTIPLE_STATEMENTS,
    UNKNOWN_TABLE,
    UNKNOWN_COLUMN,
    AMBIGUOUS_COLUMN,
    DUPLICATE_NAME,
    FUNCTION_NOT_ALLOWED,
    TYPE_MISMATCH,
    INVALID_GROUPING,
    INVALID_ARGUMENT,

    UNKNOWN_TOOL,
    TOOL_DENIED_FOR_USER,
    TOOL_DENIED_FOR_AGENT,
    COLUMN_DENIED,
    MASKED_COLUMN_IN_PREDICATE,
    POLICY_UNAVAILABLE,
    AGGREGATE_REQUIRED,
    ENTITY_REQUIRED,

    LIMIT_REQUIRED,
    PARTITION_FILTER_REQUIRED,
    CARTESIAN_JOIN,
    TOO_COMPLEX,

    INPUT_TOO_LARGE,
    TOO_MANY_TOKENS,
    NESTED_TOO_DEEPLY,
    TOO_MANY_NODES,
    COMPILE_LIMIT,

    INVALID_CURSOR,
    OVERLOADED,
    TIMEOUT,
    SOURCE_UNAVAILABLE,
    CANCELLED,
    DIVISION_BY_ZERO,
    INVALID_VALUE,
    NUMERIC_OVERFLOW,
    SUBQUERY_RETURNED_MANY_ROWS,
    ENGINE_REJECTED,
    ENGINE_ERROR,
    RESULT_TOO_LARGE,
    AUDIT_UNAVAILABLE,
    MEMORY_LIMIT;

    /** The code as replies spell it, such as {@code column_denied}. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
