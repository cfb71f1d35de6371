package dev.bridle.gateway.sql;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** The choices of one generated case. A case is rebuilt from its seed alone. */
final class Dice {
    private final Random random;

    Dice(long seed) {
        // Neighbouring seeds would start with nearly the same numbers.
        this.random = new Random(seed * 0x9E3779B97F4A7C15L);
    }

    /** The seeds to try: {@code -Dbridle.cases} says how many, and {@code -Dbridle.seed} which comes first. */
    static int[] seeds(int byDefault) {
        int first = Integer.getInteger("bridle.seed", 1);
        return IntStream.range(first, first + Integer.getInteger("bridle.cases", byDefault))
                .toArray();
    }

    boolean chance(int percent) {
        return random.nextInt(100) < percent;
    }

    int below(int bound) {
        return random.nextInt(bound);
    }

    <T> T pick(List<T> choices) {
        return choices.get(below(choices.size()));
    }

    String pick(String... choices) {
        return pick(List.of(choices));
    }
}
