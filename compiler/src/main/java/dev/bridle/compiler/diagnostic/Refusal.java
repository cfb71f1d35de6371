package dev.bridle.compiler.diagnostic;

import java.util.List;

/** Ends a compilation at once. It never leaves the compiler: callers get its violations as a value. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient List<Violation> violations;

    public Refusal(List<Violation> violations) {
        super(violations.getFirst().message(), null, false, false);
        this.violations = List.copyOf(violations);
    }

    public Refusal(Code code, Span span, String message, String hint) {
        this(List.of(new Violation(code, span, message, hint)));
    }

    public List<Violation> violations() {
        return violations;
    }
}
