package dev.bridle.gateway.engine;

import dev.bridle.compiler.schema.TypeKind;
import java.sql.SQLException;
import tools.jackson.core.JsonGenerator;

/** Writes one column of a result as JSON, exactly. */
interface ValueWriter {
    /** Writes the value in the result's current row. */
    void write(JsonGenerator json) throws SQLException;

    /** The column's kind. An engine that types values rather than columns knows it only after writing. */
    TypeKind kind();
}
