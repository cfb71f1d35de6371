package dev.bridle.bench.http;

import dev.bridle.testkit.TestDatabase;
import dev.bridle.testkit.TestEngine;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Times governed reads through HTTP and prints a Markdown table. {@code scripts/bench} runs it. */
public final class HttpBench {
    private static final int DEFAULT_SECONDS = 10;
    private static final int MOST_CONNECTIONS = 16;

    private HttpBench() {}

    public static void main(String[] arguments) throws Exception {
        List<TestEngine> engines = List.of(TestEngine.values());
        Duration length = Duration.ofSeconds(DEFAULT_SECONDS);
        for (String argument : arguments) {
            if (argument.matches("[1-9][0-9]{0,2}")) {
                length = Duration.ofSeconds(Integer.parseInt(argument));
            } else {
                engines = Stream.of(TestEngine.values())
                        .filter(engine -> engine.dialectName().equals(argument))
                        .toList();
            }
            if (engines.isEmpty()) {
                System.err.println("usage: scripts/bench [ENGINE] [SECONDS_PER_MEASUREMENT, 1 to 999]");
                System.exit(2);
            }
        }
        System.out.println(
                "| Engine | Workload | Connections | Calls a second | Median ms | 99th percentile ms | Bridle's CPU ms a call |");
        System.out.println("|---|---|--:|--:|--:|--:|--:|");
        for (TestEngine engine : engines) {
            measure(engine, length);
        }
    }

    private static void measure(TestEngine engine, Duration length) throws Exception {
        try (TestDatabase database = engine.create().execute(Workload.TABLE);
                Server server = Server.start(database.dsn())) {
            int seed = 0;
            for (Workload workload : Workload.values()) {
                // The JIT compiler needs this long to settle.
                new Load(server.caller(), workload, MOST_CONNECTIONS).run(length.multipliedBy(2), seed++);
            }
            for (Workload workload : Workload.values()) {
                for (int connections : List.of(1, MOST_CONNECTIONS)) {
                    Duration before = server.processorTime();
                    Load.Result result = new Load(server.caller(), workload, connections).run(length, seed++);
                    double processor =
                            (double) server.processorTime().minus(before).toMillis() / result.calls();
                    System.out.printf(
                            Locale.ROOT,
                            "| %s | %s | %d | %,.0f | %.2f | %.2f | %.2f |%n",
                            engine.dialectName(),
                            workload.title(),
                            connections,
                            result.callsASecond(),
                            result.medianMilliseconds(),
                            result.slowMilliseconds(),
                            processor);
                }
            }
        }
    }
}
