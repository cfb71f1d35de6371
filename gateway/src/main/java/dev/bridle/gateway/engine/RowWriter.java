package dev.bridle.gateway.engine;

import dev.bridle.compiler.bind.ResultColumn;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.core.JsonGenerator;

/** Writes a result straight into JSON, as far as the limits on rows, bytes and time allow (R2, R3). */
final class RowWriter {
    private final ResultSet result;
    private final List<ResultColumn> columns;
    private final List<ValueWriter> writers = new ArrayList<>();

    RowWriter(Engine engine, ResultSet result, List<ResultColumn> columns) throws SQLException {
        this.result = result;
        this.columns = columns;
        for (int i = 0; i < columns.size(); i++) {
            writers.add(engine.valueWriter(result, i + 1, columns.get(i).kind()));
        }
    }

    ReadOutcome write(int rowCap, long maxBytes, Deadline deadline) throws SQLException {
        Buffer buffer = new Buffer();
        int count = 0;
        int keptBytes = "[".length();
        boolean truncated = false;
        try (JsonGenerator json = JsonValues.generator(buffer)) {
            json.writeStartArray();
            while (result.next()) {
                if (deadline.hasPassed()) {
                    return deadline.fault().outcome();
                }
                if (count == rowCap) {
                    truncated = true;
                    break;
                }
                writeRow(json);
                int bytes = buffer.size() + json.streamWriteOutputBuffered();
                if (bytes + "]".length() > maxBytes) {
                    if (count == 0) {
                        return Fault.TOO_LARGE.outcome();
                    }
                    truncated = true;
                    break;
                }
                keptBytes = bytes;
                count++;
            }
        }
        return new ReadOutcome.Rows(reportedColumns(), buffer.arrayEndingAt(keptBytes), count, truncated);
    }

    private void writeRow(JsonGenerator json) throws SQLException {
        json.writeStartArray();
        for (ValueWriter writer : writers) {
            writer.write(json);
        }
        json.writeEndArray();
    }

    private List<ResultColumn> reportedColumns() {
        List<ResultColumn> reported = new ArrayList<>(columns.size());
        for (int i = 0; i < columns.size(); i++) {
            ResultColumn column = columns.get(i);
            reported.add(new ResultColumn(column.name(), writers.get(i).kind(), column.treatment()));
        }
        return reported;
    }

    /** Lets a row that turned out not to fit be taken back without a copy. */
    private static final class Buffer extends ByteArrayOutputStream {
        String arrayEndingAt(int length) {
            count = length;
            write(']');
            return toString(StandardCharsets.UTF_8);
        }
    }
}
