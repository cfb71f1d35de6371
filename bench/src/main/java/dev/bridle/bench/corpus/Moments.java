package dev.bridle.bench.corpus;

import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Compares the answers to a query that reads the clock, given at three moments. */
final class Moments {
    private static final Pattern CLOCK = Pattern.compile(
            "(?i)\\b(now|current_(date|time|timestamp)|cur(date|time)|sysdate|localtime(stamp)?|age|utc_\\w+|unix_timestamp|unixepoch)\\b");
    private static final Pattern TIMESTAMP =
            Pattern.compile("(\\d{4})-(\\d\\d)-(\\d\\d) (\\d\\d):(\\d\\d):([\\d.E+-]+)");
    private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?(E[+-]\\d+)?");

    private Moments() {}

    static boolean readsTheClock(String sql) {
        return CLOCK.matcher(sql).find();
    }

    /** Each cell must be as it was before, or as it is after, or a number or a time between those two. */
    static boolean liesBetween(List<List<String>> before, List<List<String>> during, List<List<String>> after) {
        if (before.size() != during.size() || during.size() != after.size()) {
            return during.equals(before) || during.equals(after);
        }
        for (int row = 0; row < during.size(); row++) {
            for (int column = 0; column < during.get(row).size(); column++) {
                if (!liesBetween(
                        before.get(row).get(column),
                        during.get(row).get(column),
                        after.get(row).get(column))) {
                    return false;
                }
            }
        }
        return true;
    }

    private static boolean liesBetween(String before, String during, String after) {
        if (during.equals(before) || during.equals(after)) {
            return true;
        }
        List<BigDecimal> values = Stream.of(before, during, after)
                .flatMap(cell -> magnitude(cell).stream())
                .toList();
        return values.size() == 3
                && values.get(0).compareTo(values.get(1)) == values.get(1).compareTo(values.get(2));
    }

    private static Optional<BigDecimal> magnitude(String cell) {
        Matcher time = TIMESTAMP.matcher(cell);
        if (time.matches()) {
            return Optional.of(new BigDecimal(time.replaceFirst("$1$2$3$4$500")).add(new BigDecimal(time.group(6))));
        }
        return NUMBER.matcher(cell).matches() ? Optional.of(new BigDecimal(cell)) : Optional.empty();
    }
}
