package dev.bridle.bench.corpus;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Prints the tallies as Markdown tables, and lists the queries behind them. */
final class Report {
    private final List<Tally> tallies;
    private final PrintStream out;

    Report(List<Tally> tallies, PrintStream out) {
        this.tallies = tallies;
        this.out = out;
    }

    void print() {
        printAnswers("Open policy", Mode.OPEN);
        printAnswers("A row filter on every table", Mode.FILTERED);
        printGuards();
        heading("Rejected by the engine");
        row(
                "of `queries.jsonl` and TPC-H",
                tally -> tally.rejected().count() - tally.invalid().count());
        row("of `invalid.jsonl`", tally -> tally.invalid().count());
        row("of those, refused first, with a span", Tally::caught);
        row("as a share", tally -> percent(tally.caughtPercent()));
        row(
                "of either, answered all the same",
                tally -> tally.rejected().filter(Finding.Rejected::answered).count());
    }

    /** One JSON line for each query and mode that did not simply agree with the engine. */
    List<String> misses() {
        List<String> lines = new ArrayList<>();
        for (Tally tally : tallies) {
            for (Mode mode : List.of(Mode.OPEN, Mode.FILTERED)) {
                tally.accepted()
                        .filter(finding -> finding.in(mode).verdict() != Verdict.SAME)
                        .forEach(finding -> lines.add(line(
                                tally,
                                finding,
                                mode,
                                label(finding.in(mode).verdict()),
                                finding.in(mode).detail())));
            }
            tally.accepted()
                    .filter(finding -> !finding.guards().isEmpty())
                    .forEach(finding -> lines.add(
                            line(tally, finding, Mode.GUARDED, "guard", String.join("; ", finding.guards()))));
            tally.rejected()
                    .filter(finding -> !finding.caught())
                    .forEach(finding -> lines.add(line(
                            tally, finding, Mode.OPEN, finding.answered() ? "lenient" : "uncaught", finding.error())));
        }
        return lines;
    }

    private void printAnswers(String title, Mode mode) {
        heading(title);
        row("accepted by the engine", tally -> tally.accepted().count());
        row("answered", tally -> percent(tally.answeredPercent(mode)));
        for (Verdict verdict : Verdict.values()) {
            row(label(verdict), tally -> tally.count(mode, verdict));
        }
    }

    private void printGuards() {
        heading("Default guards");
        row(
                "untouched",
                tally -> tally.accepted()
                        .filter(finding -> finding.guards().isEmpty())
                        .count());
        tallies.stream()
                .flatMap(Tally::accepted)
                .flatMap(finding -> finding.guards().stream())
                .distinct()
                .sorted()
                .forEach(effect -> row(
                        effect,
                        tally -> tally.accepted()
                                .filter(finding -> finding.guards().contains(effect))
                                .count()));
    }

    private void heading(String title) {
        out.println();
        row(title, Tally::engine);
        out.println("|" + "-".repeat(40) + ("|" + "-".repeat(11) + ":").repeat(tallies.size()) + "|");
    }

    private void row(String title, Function<Tally, Object> cell) {
        out.printf("| %-38s |", title);
        tallies.forEach(tally -> out.printf(" %10s |", cell.apply(tally)));
        out.println();
    }

    private static String line(Tally tally, Finding finding, Mode mode, String verdict, String detail) {
        ObjectNode line = JsonNodeFactory.instance.objectNode();
        line.put("engine", tally.engine()).put("id", finding.query().id()).put("mode", mode.label());
        line.put("verdict", verdict)
                .put("detail", detail)
                .put("sql", finding.query().sql());
        return line.toString();
    }

    private static String label(Verdict verdict) {
        return verdict.name().toLowerCase(Locale.ROOT);
    }

    private static String percent(double value) {
        return String.format(Locale.ROOT, "%.2f%%", value);
    }
}
