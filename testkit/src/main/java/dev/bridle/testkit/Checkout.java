package dev.bridle.testkit;

import java.nio.file.Files;
import java.nio.file.Path;

/** Where the project's files are. */
public final class Checkout {
    private Checkout() {}

    public static Path root() {
        return Path.of(System.getProperty("bridle.root", ".")).toAbsolutePath().normalize();
    }

    /** The public text-to-SQL corpus. It has its own licences and is kept beside the checkout, so it may be absent. */
    public static Path corpus() {
        Path corpus = root().resolveSibling("shared").resolve("corpus");
        if (!Files.isDirectory(corpus)) {
            throw new org.opentest4j.TestAbortedException("skipped: there is no corpus at " + corpus);
        }
        return corpus;
    }
}
