package dev.bridle.bench.compile;

import java.io.IOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import net.sf.jsqlparser.parser.ParseException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.Blackhole;

/** One operation is one pass over the queries that every contender accepts. {@link CompilerBench} runs it. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(2)
@Warmup(iterations = 8, time = 2)
@Measurement(iterations = 5, time = 2)
public class CompilerBenchmark {
    static final String CORPUS_PROPERTY = "bridle.corpus";
    /** The positions of the samples to leave out. They are found once, so that a fork runs only its own contender. */
    static final String SKIPPED_PROPERTY = "bridle.corpus.skipped";

    @Param
    public Contender contender = Contender.BRIDLE_PARSE_AND_RENDER;

    private List<Sample> samples = List.of();

    @Setup
    public void load() throws IOException {
        List<Sample> all = Samples.read(Path.of(System.getProperty(CORPUS_PROPERTY)));
        BitSet skipped = BitSet.valueOf(HexFormat.of().parseHex(System.getProperty(SKIPPED_PROPERTY)));
        samples = IntStream.range(0, all.size())
                .filter(position -> !skipped.get(position))
                .mapToObj(all::get)
                .toList();
    }

    @Benchmark
    public void pass(Blackhole sink) throws ParseException {
        for (Sample sample : samples) {
            sink.consume(contender.rewrite(sample));
        }
    }
}
