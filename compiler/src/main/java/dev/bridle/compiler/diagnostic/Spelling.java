package dev.bridle.compiler.diagnostic;

import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds the name that a misspelt one probably meant. */
public final class Spelling {
    private static final int LONGEST_NAME = 128;

    private Spelling() {}

    /** The candidate closest to {@code wanted}, if any is close enough to suggest. */
    public static Optional<String> nearest(String wanted, Iterable<String> candidates) {
        if (wanted.length() > LONGEST_NAME) {
            return Optional.empty();
        }
        String target = simplified(wanted);
        int tolerance = Math.max(target.length() > 3 ? 2 : 1, target.length() / 3);
        int bestDistance = tolerance + 2;
        String best = null;
        for (String candidate : candidates) {
            String simple = simplified(candidate);
            int distance = editDistance(target, simple);
            if (distance > tolerance) {
                distance = oneContainsTheOther(target, simple) ? tolerance + 1 : Integer.MAX_VALUE;
            }
            if (distance < bestDistance) {
                bestDistance = distance;
                best = candidate;
            }
        }
        return Optional.ofNullable(best);
    }

    private static String simplified(String name) {
        return name.toLowerCase(Locale.ROOT).replace("_", "").replace(" ", "");
    }

    private static boolean oneContainsTheOther(String a, String b) {
        return Math.min(a.length(), b.length()) >= 4 && (a.contains(b) || b.contains(a));
    }

    private static int editDistance(String a, String b) {
        int[] row = IntStream.rangeClosed(0, b.length()).toArray();
        for (int i = 1; i <= a.length(); i++) {
            int diagonal = row[0];
            row[0] = i;
            for (int j = 1; j <= b.length(); j++) {
                int replace = diagonal + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(replace, Math.min(row[j], row[j - 1]) + 1);
            }
        }
        return row[b.length()];
    }
}
