package dev.bridle.bench.corpus;

import dev.bridle.compiler.diagnostic.Budget;
import dev.bridle.compiler.diagnostic.Limits;
import dev.bridle.compiler.dialect.Dialect;
import dev.bridle.compiler.syntax.Lexer;
import dev.bridle.compiler.syntax.Parser;
import dev.bridle.compiler.tree.Expr;
import dev.bridle.compiler.tree.Query;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * How a query ends. The parser only finds the place: what the engine is asked stays the caller's own text.
 *
 * @param unlimited the text without its LIMIT and OFFSET, where those are plain numbers
 * @param offset the rows that were skipped by what has been cut
 */
record Ending(String unlimited, boolean ordered, int offset) {
    private static final Pattern LIMIT = Pattern.compile(
            "(?i)(\\b(LIMIT\\s+\\d+(\\s*,\\s*\\d+)?|OFFSET\\s+\\d+(\\s+ROWS?)?|FETCH\\s+\\w+\\s+\\d*\\s*ROWS?\\s+ONLY)\\s*)+$");

    static Ending of(String sql, Dialect dialect) {
        Query query = Parser.parse(Lexer.scan(sql, dialect, Limits.DEFAULT), dialect, new Budget(Limits.DEFAULT))
                .query();
        boolean ordered = !query.orderBy().isEmpty();
        Matcher limit = LIMIT.matcher(sql).region(0, query.span().end());
        if (!limit.find()) {
            return new Ending(sql.substring(0, query.span().end()), ordered, 0);
        }
        int offset = query.limit().offset() instanceof Expr.Literal skipped ? Integer.parseInt(skipped.text()) : 0;
        return new Ending(sql.substring(0, limit.start()), ordered, offset);
    }

    /** The whole result, with whatever the query leaves open sorted by every column. */
    String withTiesBroken(int columns, String direction) {
        return IntStream.rangeClosed(1, columns)
                .mapToObj(position -> position + " " + direction)
                .collect(Collectors.joining(", ", unlimited + (ordered ? "\n, " : "\nORDER BY "), ""));
    }
}
