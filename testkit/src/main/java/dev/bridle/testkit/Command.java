package dev.bridle.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A program that has run to its end. */
record Command(int status, String output, String errors) {
    static Command run(ProcessBuilder builder) {
        try {
            // Files rather than pipes, which a server started in the background would hold open.
            Path output = Files.createTempFile("bridle-command", ".out");
            Path errors = Files.createTempFile("bridle-command", ".err");
            try {
                int status = builder.redirectOutput(output.toFile())
                        .redirectError(errors.toFile())
                        .start()
                        .waitFor();
                return new Command(
                        status,
                        Files.readString(output).strip(),
                        Files.readString(errors).strip());
            } finally {
                Files.delete(output);
                Files.delete(errors);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("interrupted while running " + builder.command(), e);
        }
    }

    boolean succeeded() {
        return status == 0;
    }
}
