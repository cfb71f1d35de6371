package dev.bridle.gateway.policy;

import java.util.List;
import java.util.stream.Collectors;

/** The rules name something that does not exist, or a value that does not fit. */
public final class InvalidRulesException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /**
     * One mistake.
     *
     * @param path where it is, by the configuration's keys and list positions: {@code roles, support, tables, 1}
     */
    public record Problem(List<String> path, String message) {
        @Override
        public String toString() {
            return String.join(".", path) + ": " + message;
        }
    }

    private final transient List<Problem> problems;

    public InvalidRulesException(List<Problem> problems) {
        super(problems.stream().map(Problem::toString).collect(Collectors.joining("\n")));
        this.problems = List.copyOf(problems);
    }

    public List<Problem> problems() {
        return problems;
    }
}
