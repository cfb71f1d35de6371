package dev.bridle.compiler.render;

import java.util.List;

/** SQL for JDBC, and the values of its {@code ?} marks in order. */
public record Rendered(String sql, List<Parameter> parameters) {
    public Rendered {
        parameters = List.copyOf(parameters);
    }
}
