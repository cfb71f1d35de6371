package dev.bridle.app.demo;

import dev.bridle.app.text.TextTable;
import java.io.PrintStream;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Prints the tour and keeps its score. */
final class Narrator {
    private static final int ROWS_SHOWN = 5;

    private final PrintStream out;
    private int headings;
    private int checks;
    private int failures;

    Narrator(PrintStream out) {
        this.out = out;
    }

    void heading(String title) {
        out.printf("%s%d. %s%n", headings == 0 ? "" : System.lineSeparator(), ++headings, title);
    }

    void say(String text) {
        out.println("   " + text);
    }

    void rows(JsonNode reply) {
        List<String> lines = TextTable.lines(reply);
        int rest = reply.path("rows").size() - ROWS_SHOWN;
        lines.subList(0, lines.size() - Math.max(0, rest)).forEach(line -> say("  " + line));
        if (rest > 0) {
            say("  ... and " + rest + " more");
        }
    }

    /** @param seen printed if the claim does not hold */
    void check(String claim, boolean holds, Object seen) {
        checks++;
        say((holds ? "ok    " : "FAIL  ") + claim);
        if (!holds) {
            failures++;
            say("      got " + seen);
        }
    }

    /** Prints the score, and says whether every check held. */
    boolean conclude() {
        out.println();
        out.println(
                failures == 0 ? "All " + checks + " checks passed." : failures + " of " + checks + " checks failed.");
        return failures == 0;
    }
}
