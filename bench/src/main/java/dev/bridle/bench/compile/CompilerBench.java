package dev.bridle.bench.compile;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.OptionsBuilder;

/** Times the compiler beside its peers and prints a Markdown table. {@code scripts/bench-compiler} runs it. */
public final class CompilerBench {
    private CompilerBench() {}

    public static void main(String[] arguments) throws IOException, RunnerException, CommandLineOptionException {
        List<Sample> samples = arguments.length > 0 && Files.isDirectory(Path.of(arguments[0]))
                ? Samples.read(Path.of(arguments[0]))
                : List.of();
        if (samples.isEmpty()) {
            System.err.println("usage: scripts/bench-compiler CORPUS_FOLDER [JMH_OPTION...]");
            System.exit(2);
        }
        BitSet skipped = notAcceptedByAll(samples);
        Collection<RunResult> results = new Runner(new OptionsBuilder()
                        .parent(new CommandLineOptions(Arrays.copyOfRange(arguments, 1, arguments.length)))
                        .include(CompilerBenchmark.class.getName())
                        .jvmArgsPrepend(
                                "-D" + CompilerBenchmark.CORPUS_PROPERTY + "=" + arguments[0],
                                "-D" + CompilerBenchmark.SKIPPED_PROPERTY + "="
                                        + HexFormat.of().formatHex(skipped.toByteArray()))
                        .shouldFailOnError(true)
                        .build())
                .run();
        print(results, samples.size() - skipped.cardinality());
    }

    private static BitSet notAcceptedByAll(List<Sample> samples) {
        BitSet skipped = new BitSet();
        for (Contender contender : Contender.values()) {
            int[] refused = IntStream.range(0, samples.size())
                    .filter(position -> !contender.accepts(samples.get(position)))
                    .toArray();
            IntStream.of(refused).forEach(skipped::set);
            System.out.printf(
                    "%s accepts %d of %d%n", contender.label(), samples.size() - refused.length, samples.size());
        }
        return skipped;
    }

    private static void print(Collection<RunResult> results, int queries) {
        Map<Contender, Double> times = new EnumMap<>(Contender.class);
        System.out.printf("%n| On %d queries | Microseconds a query | 99.9%% interval |%n|---|--:|--:|%n", queries);
        for (RunResult run : results) {
            Contender contender = Contender.valueOf(run.getParams().getParam("contender"));
            Result<?> pass = run.getPrimaryResult();
            times.put(contender, pass.getScore());
            System.out.printf(
                    Locale.ROOT,
                    "| %s | %.2f | ± %.2f |%n",
                    contender.label(),
                    pass.getScore() / queries,
                    pass.getScoreError() / queries);
        }
        System.out.println();
        printRatio(times, Contender.BRIDLE_PARSE_AND_RENDER, Contender.DRUID_PARSE_AND_RENDER);
        printRatio(times, Contender.BRIDLE_GOVERNED_COMPILE, Contender.JSQLPARSER_PARSE_AND_RENDER);
    }

    private static void printRatio(Map<Contender, Double> times, Contender ours, Contender peer) {
        if (times.containsKey(ours) && times.containsKey(peer)) {
            System.out.printf(
                    Locale.ROOT,
                    "%s: %.2f times the speed of %s%n",
                    ours.label(),
                    times.get(peer) / times.get(ours),
                    peer.label());
        }
    }
}
