package dev.bridle.bench.http;

import dev.bridle.app.demo.McpCaller;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import tools.jackson.databind.JsonNode;

/** Keeps some connections busy for a set time. Each sends its next call when the last has been answered. */
record Load(McpCaller caller, Workload workload, int connections) {
    private static final double NANOSECONDS_A_MILLISECOND = 1e6;
    private static final double NANOSECONDS_A_SECOND = 1e9;

    record Result(int calls, double callsASecond, double medianMilliseconds, double slowMilliseconds) {}

    /** @param seed makes the literals differ from those of other runs */
    Result run(Duration length, int seed) throws InterruptedException, ExecutionException {
        long start = System.nanoTime();
        long end = start + length.toNanos();
        List<Callable<long[]>> clients = IntStream.range(0, connections)
                .<Callable<long[]>>mapToObj(client -> () -> callUntil(end, new Random(1000L * seed + client)))
                .toList();
        LongStream.Builder all = LongStream.builder();
        try (ExecutorService threads = Executors.newFixedThreadPool(connections)) {
            for (Future<long[]> client : threads.invokeAll(clients)) {
                Arrays.stream(client.get()).forEach(all);
            }
        }
        double seconds = (System.nanoTime() - start) / NANOSECONDS_A_SECOND;
        long[] latencies = all.build().sorted().toArray();
        return new Result(
                latencies.length, latencies.length / seconds, percentile(latencies, 50), percentile(latencies, 99));
    }

    private long[] callUntil(long end, Random random) {
        LongStream.Builder latencies = LongStream.builder();
        do {
            int first = random.nextInt(1, Workload.LAST_VISIBLE - 1000);
            long sent = System.nanoTime();
            JsonNode reply = caller.executeSql(workload.sql(first));
            latencies.add(System.nanoTime() - sent);
            workload.check(reply, first);
        } while (System.nanoTime() - end < 0);
        return latencies.build().toArray();
    }

    private static double percentile(long[] sorted, int percent) {
        return sorted[(int) ((sorted.length - 1L) * percent / 100)] / NANOSECONDS_A_MILLISECOND;
    }
}
