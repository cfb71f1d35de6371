package dev.bridle.gateway.tool;

/** Keeps text of any length from filling a reply. */
public final class Excerpts {
    private static final int LONGEST = 200;

    private Excerpts() {}

    public static String of(String text) {
        if (text.codePointCount(0, text.length()) <= LONGEST) {
            return text;
        }
        return text.substring(0, text.offsetByCodePoints(0, LONGEST)) + "...";
    }
}
