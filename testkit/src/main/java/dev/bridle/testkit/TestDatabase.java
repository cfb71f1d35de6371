package dev.bridle.testkit;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.zip.GZIPInputStream;

/** A database of one test's own, dropped on closing. */
public final class TestDatabase implements AutoCloseable {
    private final String dsn;
    private final String jdbcUrl;
    private final String schema;
    private final Runnable drop;

    TestDatabase(String dsn, String jdbcUrl, String schema, Runnable drop) {
        this.dsn = dsn;
        this.jdbcUrl = jdbcUrl;
        this.schema = schema;
        this.drop = drop;
    }

    /** The address as Bridle's configuration takes it. */
    public String dsn() {
        return dsn;
    }

    public String jdbcUrl() {
        return jdbcUrl;
    }

    /** The schema in which a table is created unless it names another. */
    public String schema() {
        return schema;
    }

    /** A plain connection with every right. */
    public Connection connect() throws SQLException {
        return DriverManager.getConnection(jdbcUrl);
    }

    /** Runs statements that are separated by semicolons and return no rows. */
    public TestDatabase execute(String script) {
        if (script.isBlank()) {
            return this;
        }
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            statement.executeUpdate(script);
            return this;
        } catch (SQLException e) {
            throw new IllegalStateException("the script failed: " + e.getMessage(), e);
        }
    }

    /** Runs a UTF-8 script, which is compressed if its name ends in {@code .gz}. */
    public TestDatabase load(Path script) {
        try (InputStream file = Files.newInputStream(script);
                InputStream text = script.toString().endsWith(".gz") ? new GZIPInputStream(file) : file) {
            return execute(new String(text.readAllBytes(), StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        drop.run();
    }
}
