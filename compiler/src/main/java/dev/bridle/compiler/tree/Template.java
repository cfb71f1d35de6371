package dev.bridle.compiler.tree;

import java.util.List;
import java.util.regex.Pattern;

/**
 * SQL of our own with places for arguments. It delimits itself, so it needs no parentheses around it.
 *
 * @param function its entry in a dialect's function list. A hyphen keeps callers from calling it by name
 * @param texts what stands before each place, and after the last
 * @param places the argument that fills each place
 */
public record Template(String function, List<String> texts, List<Integer> places) {
    private static final Pattern PLACE = Pattern.compile("\\{(\\d)}");

    /** Reads a pattern such as {@code POSITION({0} IN {1})}. */
    public static Template of(String function, String pattern) {
        List<Integer> places = PLACE.matcher(pattern)
                .results()
                .map(place -> Integer.valueOf(place.group(1)))
                .toList();
        return new Template(function, List.of(PLACE.split(pattern, -1)), places);
    }
}
