package dev.bridle.gateway.engine;

import dev.bridle.compiler.bind.ResultColumn;
import dev.bridle.compiler.diagnostic.Violation;
import dev.bridle.compiler.schema.Digest;
import java.util.List;

/** What came of running a plan. */
public sealed interface ReadOutcome {
    /**
     * The engine's answer.
     *
     * @param columns the plan's, with the kinds that the engine reported
     * @param json an array of rows, each an array of values
     */
    record Rows(List<ResultColumn> columns, String json, int count, boolean truncated) implements ReadOutcome {
        /** SHA-256, in hex, of the length and bytes of the JSON. */
        public String digest() {
            return new Digest().add(json).hex();
        }
    }

    /** The statement was never sent. */
    record Refused(Violation violation) implements ReadOutcome {}

    /** The engine did not answer. The violation holds nothing that was read from a row (P4). */
    record Failed(Violation violation) implements ReadOutcome {}
}
