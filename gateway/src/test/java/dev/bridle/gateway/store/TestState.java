package dev.bridle.gateway.store;

import dev.bridle.gateway.engine.Dsn;
import dev.bridle.testkit.TestDatabase;
import dev.bridle.testkit.TestEngine;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A place for state on either backend, which a test can open many times. */
public final class TestState implements AutoCloseable {
    private final Path folder;
    private final TestDatabase database;
    private final List<Store> opened = Collections.synchronizedList(new ArrayList<>());

    public TestState(TestEngine engine, Path folder) {
        this.folder = folder;
        this.database = engine == TestEngine.SQLITE ? null : engine.create();
    }

    /** Opens what {@link #location()} names. */
    public static Store open(String location) {
        return location.startsWith("postgres:")
                ? Store.open(Dsn.parse(location, Path.of("")))
                : Store.open(Path.of(location));
    }

    public String location() {
        return database == null ? folder.toString() : database.dsn();
    }

    public Store open() {
        Store store = open(location());
        opened.add(store);
        return store;
    }

    @Override
    public void close() {
        opened.forEach(Store::close);
        if (database != null) {
            database.close();
        }
    }
}
