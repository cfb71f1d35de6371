package dev.bridle.compiler.diagnostic;

import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gathers what the passes have to say about one statement, so that a caller hears every violation at once. */
public final class Diagnostics {
    /** More would not help a repair, and would let a statement inflate its own reply. */
    public static final int MOST_VIOLATIONS = 100;

    private static final int LONGEST_QUOTE = 80;

    private final Set<Violation> violations = new LinkedHashSet<>();
    private final Set<Notice> notices = new LinkedHashSet<>();

    /** The caller's text, cut to a length that suits a message. */
    public static String shortened(String text) {
        return text.length() <= LONGEST_QUOTE
                ? text
                : text.substring(0, text.offsetByCodePoints(LONGEST_QUOTE, -1)) + "…";
    }

    public static String quoted(String text) {
        return "`" + shortened(text) + "`";
    }

    public void report(Code code, @Nullable String subject, Span span, String message, String hint) {
        violations.add(new Violation(code, subject == null ? null : shortened(subject), span, message, hint));
        if (violations.size() == MOST_VIOLATIONS) {
            refuseIfAny();
        }
    }

    public void report(Code code, Span span, String message, String hint) {
        report(code, null, span, message, hint);
    }

    public void notice(Notice.Kind kind, String message) {
        if (notices.size() < MOST_VIOLATIONS) {
            notices.add(new Notice(kind, message));
        }
    }

    public int violationCount() {
        return violations.size();
    }

    public List<Notice> notices() {
        return List.copyOf(notices);
    }

    /** Refuses with the violations so far, in the order of the text. */
    public void refuseIfAny() {
        if (!violations.isEmpty()) {
            throw new Refusal(violations.stream()
                    .sorted(Comparator.comparingInt(
                            violation -> violation.span().start()))
                    .toList());
        }
    }
}
