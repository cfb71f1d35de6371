package dev.bridle.app.cli;

import dev.bridle.app.config.ConfigurationException;
import dev.bridle.gateway.policy.Limits;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that stand in for a configuration file. */
final class DsnOptions {
    @Option(
            names = "--dsn",
            paramLabel = "DSN",
            description = "Use this database with no file. env:NAME reads it from a variable, out of sight of `ps`.")
    @Nullable
    String dsn;

    @Option(
            names = "--unmask",
            paramLabel = "TABLE.COLUMN",
            split = ",",
            description = "With --dsn: show this column as it is.")
    List<String> unmasked = new ArrayList<>();

    @Option(names = "--max-complexity", paramLabel = "N", description = "With --dsn: the most complex query allowed.")
    @Nullable
    Integer maxComplexity;

    @Option(
            names = "--timeout",
            paramLabel = "DURATION",
            description = "With --dsn: a query's deadline (default: 4.5s).")
    @Nullable
    Duration timeout;

    Limits limits() {
        if (maxComplexity != null && maxComplexity < 1) {
            throw new ConfigurationException("--max-complexity must be at least 1");
        }
        return new Limits(timeout, null, null, maxComplexity, null, null, null);
    }

    /** The flags that loosen the defaults, as they would be typed again. */
    List<String> loosening() {
        List<String> flags = new ArrayList<>();
        unmasked.forEach(column -> flags.addAll(List.of("--unmask", column)));
        if (maxComplexity != null) {
            flags.addAll(List.of("--max-complexity", maxComplexity.toString()));
        }
        if (timeout != null) {
            flags.addAll(List.of("--timeout", timeout.toMillis() + "ms"));
        }
        return flags;
    }
}
