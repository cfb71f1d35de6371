package dev.bridle.app.config;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Durations and sizes as the configuration and the command line spell them. */
public final class Quantities {
    private static final Pattern QUANTITY = Pattern.compile("([0-9]{1,12}(?:\\.[0-9]{1,6})?) ?([A-Za-z]*)");
    private static final Map<String, Long> MILLISECONDS =
            Map.of("ms", 1L, "s", 1000L, "m", 60_000L, "min", 60_000L, "h", 3_600_000L, "d", 86_400_000L);
    private static final Map<String, Long> BYTES = Map.of(
            "",
            1L,
            "b",
            1L,
            "kb",
            1000L,
            "mb",
            1_000_000L,
            "gb",
            1_000_000_000L,
            "kib",
            1L << 10,
            "mib",
            1L << 20,
            "gib",
            1L << 30);
    private static final Duration LONGEST = Duration.ofDays(3650);

    private Quantities() {}

    /** @throws IllegalArgumentException saying what was expected */
    public static Duration duration(String text) {
        return Duration.ofMillis(amount(
                text,
                MILLISECONDS,
                LONGEST.toMillis(),
                "a duration from 1ms to 3650d, such as 500ms, 4.5s, 10m or 1h"));
    }

    /** @throws IllegalArgumentException saying what was expected */
    static long bytes(String text) {
        return amount(text, BYTES, Long.MAX_VALUE, "a size above zero, such as 64KiB or 16MiB");
    }

    private static long amount(String text, Map<String, Long> units, long most, String expected) {
        Matcher parts = QUANTITY.matcher(text.strip());
        Long unit = parts.matches() ? units.get(parts.group(2).toLowerCase(Locale.ROOT)) : null;
        BigDecimal amount =
                unit == null ? BigDecimal.ZERO : new BigDecimal(parts.group(1)).multiply(BigDecimal.valueOf(unit));
        if (amount.compareTo(BigDecimal.ONE) < 0 || amount.compareTo(BigDecimal.valueOf(most)) > 0) {
            throw new IllegalArgumentException("expected " + expected);
        }
        return amount.longValue();
    }
}
