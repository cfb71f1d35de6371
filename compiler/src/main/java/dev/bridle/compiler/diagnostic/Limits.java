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
}
