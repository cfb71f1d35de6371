package dev.bridle.app.cli;

import dev.bridle.app.Programs;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** {@code bridle serve} as a process of its own, on a free port. */
record ServeProcess(Process process, URI endpoint) implements AutoCloseable {
    static ServeProcess start(Path folder, String... flags) throws IOException {
        ProcessBuilder serve = new ProcessBuilder(new ArrayList<>(Programs.bridleProcess("serve", "--port", "0")))
                .directory(folder.toFile());
        serve.command().addAll(List.of(flags));
        serve.environment().put("XDG_STATE_HOME", folder.resolve(".local/state").toString());
        Process process = serve.start();
        List<String> said = new ArrayList<>();
        BufferedReader errors = process.errorReader(StandardCharsets.UTF_8);
        for (String line = errors.readLine(); line != null; line = errors.readLine()) {
            if (line.contains("serving MCP at ")) {
                Thread.startVirtualThread(() -> errors.lines().forEach(System.err::println));
                return new ServeProcess(process, URI.create(line.substring(line.indexOf("http://"))));
            }
            said.add(line);
        }
        throw new AssertionError("the server did not start: " + said);
    }

    @Override
    public void close() {
        process.toHandle().destroy();
        process.onExit().join();
    }
}
