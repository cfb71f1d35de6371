package dev.bridle.app.cli;

import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Map;

/** All that a command knows of the process around it. */
public record Terminal(
        InputStream in, PrintStream out, PrintStream err, Map<String, String> environment, Path workingFolder) {
    void say(String message) {
        message.lines().forEach(line -> err.println("bridle: " + line));
    }
}
