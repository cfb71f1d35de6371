package dev.bridle.compiler.diagnostic;

import java.time.Duration;

/** What one compilation may take. Each figure is allowed; one more is refused. */
public record Limits(
        int textLength,
        int tokens,
        int nesting,
        int nodes,
        long stageWork,
        Duration stageTime,
        long stageBytes,
        long totalWork,
        Duration totalTime) {
    public static final Limits DEFAULT = new Limits(
            4_194_304,
            131_072,
            8_192,
            65_536,
            8_000_000,
            Duration.ofSeconds(30),
            536_870_912,
            32_000_000,
            Duration.ofSeconds(90));

    /** For input that the operator supplies, such as a schema's script. */
    public static final Limits NONE = new Limits(
            Integer.MAX_VALUE,
            Integer.MAX_VALUE,
            Integer.MAX_VALUE,
            Integer.MAX_VALUE,
            Long.MAX_VALUE / 2,
            Duration.ofDays(1),
            Long.MAX_VALUE,
            Long.MAX_VALUE,
            Duration.ofDays(1));
}
