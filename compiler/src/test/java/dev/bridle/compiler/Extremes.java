package dev.bridle.compiler;

import dev.bridle.compiler.diagnostic.Code;
import dev.bridle.compiler.dialect.Dialect;
import dev.bridle.compiler.dialect.Dialects;
import dev.bridle.compiler.request.Request;
import java.time.Duration;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Statements at each limit of a compilation, and statements whose work could grow faster than their size. */
public final class Extremes {
    static final Dialect DIALECT = Dialects.POSTGRESQL;
    static final Options GUARDED = Options.defaults().withMaxComplexity(Integer.MAX_VALUE - 1);

    /** @param sql by how far the statement is past the limit: 0 or 1 */
    record Edge(String name, Code refusal, IntFunction<String> sql) {
        @Override
        public String toString() {
            return name;
        }
    }

    /** @param sql by the number of repeats, of which {@code most} fit within the limits */
    record Shape(String name, int most, IntFunction<String> sql) {
        @Override
        public String toString() {
            return name;
        }
    }

    private Extremes() {}

    /** Times one edge in this JVM, from cold, or prints how many there are. {@code scripts/bench-limits} runs it. */
    public static void main(String[] arguments) {
        if (arguments.length == 0) {
            System.out.println(edges().size());
            return;
        }
        Edge edge = edges().get(Integer.parseInt(arguments[0]));
        String sql = edge.sql().apply(Integer.parseInt(arguments[1]));
        long start = System.nanoTime();
        List<Code> codes = Sample.codes(compile(sql));
        long millis = Duration.ofNanos(System.nanoTime() - start).toMillis();
        System.out.println("| " + edge + " | "
                + (codes.isEmpty() ? "compiled" : "`" + codes.getFirst().label() + "`") + " | " + millis + " |");
    }

    /** With a row filter, a mask and the guards. */
    static Compilation compile(String sql) {
        return new Compiler(DIALECT)
                .compile(new Request.Sql(sql), Sample.schema(DIALECT), Sample.restricted(1), GUARDED);
    }

    static List<Edge> edges() {
        return List.of(
                new Edge(
                        "text in a string",
                        Code.INPUT_TOO_LARGE,
                        past -> "SELECT '" + "é".repeat(4_194_304 - 9 + past) + "'"),
                new Edge(
                        "text in a comment",
                        Code.INPUT_TOO_LARGE,
                        past -> "SELECT 1 --" + "x".repeat(4_194_304 - 11 + past)),
                new Edge(
                        "tokens",
                        Code.TOO_MANY_TOKENS,
                        past -> "SELECT (1)" + ",(1)".repeat(32_767) + ";".repeat(past)),
                new Edge("parentheses", Code.NESTED_TOO_DEEPLY, past -> nested("SELECT ", "(", "1", ")", 8_192 + past)),
                new Edge("calls", Code.NESTED_TOO_DEEPLY, past -> nested("SELECT ", "abs(", "1", ")", 8_192 + past)),
                new Edge(
                        "subqueries",
                        Code.NESTED_TOO_DEEPLY,
                        past -> nested("SELECT ", "(SELECT ", "1", ")", 8_192 + past)),
                new Edge(
                        "derived tables",
                        Code.NESTED_TOO_DEEPLY,
                        past -> nested("", "SELECT id FROM (", "SELECT id FROM t", ") x", 8_192 + past)),
                new Edge("nodes in a list", Code.TOO_MANY_NODES, past -> "SELECT 1" + ",1".repeat(65_534 + past)),
                new Edge(
                        "nodes in a chain",
                        Code.TOO_MANY_NODES,
                        past -> "SELECT " + "NOT ".repeat(65_534 + past) + "true"),
                new Edge("work", Code.COMPILE_LIMIT, past -> doubling(14 + past)));
    }

    /** A short statement whose every CTE has twice the columns of the one before. */
    private static String doubling(int times) {
        return "WITH c0 AS (SELECT * FROM t)"
                + repeated(times, i -> ", c" + i + " AS (SELECT *, * FROM c" + (i - 1) + ")") + " SELECT 1 FROM c"
                + times;
    }

    static List<Shape> shapes() {
        return List.of(
                new Shape("a sum", 32_000, n -> "SELECT n" + " + n".repeat(n) + " FROM t"),
                new Shape(
                        "a grouped sum",
                        16_000,
                        n -> "SELECT n" + " + n".repeat(n) + " FROM t GROUP BY n" + " + n".repeat(n)),
                new Shape(
                        "an IN list", 65_000, n -> "SELECT id FROM t WHERE id IN (0" + repeated(n, i -> "," + i) + ")"),
                new Shape(
                        "conditions",
                        21_000,
                        n -> "SELECT id FROM t WHERE id = 0" + repeated(n, i -> " AND n <> " + i)),
                new Shape(
                        "alternating conditions",
                        8_000,
                        n -> nested("SELECT id FROM t WHERE ", "(n = 1 OR n = 2 AND ", "n = 3", ")", n)),
                new Shape("CASE in CASE", 21_000, n -> nested("SELECT ", "CASE WHEN true THEN ", "1", " END", n)),
                new Shape("casts", 60_000, n -> "SELECT n" + "::int".repeat(n) + " FROM t"),
                new Shape("a union", 16_000, n -> "SELECT id FROM t" + " UNION SELECT id FROM t".repeat(n)),
                new Shape(
                        "joins",
                        10_000,
                        n -> "SELECT 1 FROM t t0"
                                + repeated(n, i -> " JOIN t t" + i + " ON t" + i + ".id = t" + (i - 1) + ".id")),
                new Shape(
                        "a chain of CTEs",
                        12_000,
                        n -> "WITH c0 AS (SELECT id FROM t)"
                                + repeated(n, i -> ", c" + i + " AS (SELECT id FROM c" + (i - 1) + ")")
                                + " SELECT id FROM c" + n),
                new Shape(
                        "nested EXISTS",
                        8_000,
                        n -> nested("SELECT id FROM t WHERE ", "EXISTS (SELECT 1 FROM t WHERE ", "id = 1", ")", n)),
                new Shape(
                        "nested IN",
                        8_000,
                        n -> nested("SELECT id FROM t WHERE ", "id IN (SELECT id FROM t WHERE ", "n / 2 = 1", ")", n)),
                new Shape(
                        "nested NOT IN",
                        8_000,
                        n -> nested("SELECT id FROM t WHERE ", "n NOT IN (SELECT n FROM t WHERE ", "id = 1", ")", n)),
                new Shape(
                        "nested joins",
                        4_000,
                        n -> nested(
                                "SELECT 1 FROM t WHERE ",
                                "EXISTS (SELECT 1 FROM t, u WHERE t.id = u.t_id AND ",
                                "t.id = 1",
                                ")",
                                n)),
                new Shape("nested groups", 8_000, n -> nested("SELECT ", "(SELECT max(id) + ", "1", " FROM t)", n)),
                new Shape(
                        "sort keys",
                        20_000,
                        n -> "SELECT id" + repeated(n, i -> ", id a" + i) + " FROM t ORDER BY id"
                                + repeated(n, i -> ", a" + i)),
                new Shape(
                        "VALUES",
                        32_000,
                        n -> "SELECT * FROM (VALUES (0)" + repeated(n, i -> ", (" + i + ")") + ") v"));
    }

    private static String nested(String start, String open, String core, String close, int levels) {
        return start + open.repeat(levels) + core + close.repeat(levels);
    }

    private static String repeated(int count, IntFunction<String> part) {
        return IntStream.rangeClosed(1, count).mapToObj(part).collect(Collectors.joining());
    }
}
