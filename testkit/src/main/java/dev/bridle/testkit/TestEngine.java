package dev.bridle.testkit;

import java.nio.file.Path;
import java.util.Locale;

/** The engines that tests run against for real. */
public enum TestEngine {
    SQLITE,
    POSTGRESQL;

    /** A new, empty database. */
    public TestDatabase create() {
        return switch (this) {
            case SQLITE -> sqliteFile();
            case POSTGRESQL -> PostgresServer.shared().createDatabase();
        };
    }

    public String dialectName() {
        return name().toLowerCase(Locale.ROOT);
    }

    private static TestDatabase sqliteFile() {
        Path folder = Folders.temporary("bridle-sqlite");
        Path file = folder.resolve("test.db");
        TestDatabase database =
                new TestDatabase("sqlite://" + file, "jdbc:sqlite:" + file, () -> Folders.delete(folder));
        database.execute("VACUUM");
        return database;
    }
}
