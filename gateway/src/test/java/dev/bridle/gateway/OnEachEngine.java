package dev.bridle.gateway;

import dev.bridle.gateway.policy.Rights;
import dev.bridle.testkit.TestEngine;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs a class's tests on every engine, and closes what they open. */
@ParameterizedClass
@EnumSource(TestEngine.class)
abstract class OnEachEngine {
    @Parameter
    TestEngine engine;

    @TempDir
    Path folder;

    private final Deque<AutoCloseable> opened = new ArrayDeque<>();

    <T extends AutoCloseable> T closedAfter(T resource) {
        opened.push(resource);
        return resource;
    }

    Harness open(Settings settings) {
        return closedAfter(new Harness(folder.resolve("state"), settings));
    }

    Harness shop(Rights agent, Rights... roles) {
        return open(new Settings(List.of(Shop.source(closedAfter(Shop.create(engine)))), Harness.rules(agent, roles)));
    }

    @AfterEach
    void closeAll() throws Exception {
        while (!opened.isEmpty()) {
            opened.pop().close();
        }
    }
}
