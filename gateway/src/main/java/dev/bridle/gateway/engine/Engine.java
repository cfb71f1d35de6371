package dev.bridle.gateway.engine;

import dev.bridle.compiler.schema.TypeKind;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;

/** Everything that differs between engines, for the database at one address. */
interface Engine {
    /** The most that a driver may hold of one result at a time, which also bounds a single value (R3). */
    int MAX_BUFFERED_BYTES = 32 * 1024 * 1024;

    String dialectName();

    /** The address, with no secret in it. */
    String location();

    /** Whether statements run in native code on the calling thread. */
    boolean runsInProcess();

    Connection connect() throws SQLException;

    /** Makes a new connection fit for rendered SQL: settings pinned (C3), writing off (R1), masks at hand. */
    void prepareForReads(Connection connection, MaskKey maskKey) throws SQLException;

    SourceSchema readSchema(Connection connection) throws SQLException;

    /** Binds text so that it is read as a quoted literal would be. */
    void bindText(PreparedStatement statement, int index, String text) throws SQLException;

    /** A writer for the result's column at {@code index}, of which the compiler proved {@code expected}. */
    ValueWriter valueWriter(ResultSet result, int index, TypeKind expected) throws SQLException;

    /** Asks the engine to stop whatever runs on the connection. Called from another thread. */
    void interrupt(Connection connection) throws SQLException;

    Fault classify(SQLException error);

    /** The engine's own words, for an error that it raised without running the statement (P4). */
    String wording(SQLException error);
}
