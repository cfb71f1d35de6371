package dev.bridle.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.app.cli.Bridle;
import dev.bridle.app.cli.Main;
import dev.bridle.app.cli.Terminal;
import dev.bridle.testkit.Checkout;
import dev.bridle.testkit.Tools;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Runs Bridle's command line, and other programs, for tests. */
public final class Programs {
    private Programs() {}

    public record Ended(int status, String out, String err) {
        public JsonNode json() {
            assertThat(out).as(err).isNotBlank();
            return JsonMapper.shared().readTree(out);
        }
    }

    /** Runs a command in this process, with {@code folder} as its working folder and its home. */
    public static Ended bridle(Path folder, String... arguments) {
        return bridle(folder, Map.of(), "", arguments);
    }

    public static Ended bridle(Path folder, Map<String, String> variables, String input, String... arguments) {
        Map<String, String> environment = new HashMap<>(variables);
        environment.put("HOME", folder.toString());
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Terminal terminal = new Terminal(
                new ByteArrayInputStream(input.getBytes(StandardCharsets.UTF_8)),
                new PrintStream(out, true, StandardCharsets.UTF_8),
                new PrintStream(err, true, StandardCharsets.UTF_8),
                environment,
                folder);
        int status = Bridle.run(terminal, arguments);
        return new Ended(status, out.toString(StandardCharsets.UTF_8), err.toString(StandardCharsets.UTF_8));
    }

    /** The command that starts Bridle as a process of its own. */
    public static List<String> bridleProcess(String... arguments) {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Stream<String> jvm = Stream.of(
                java,
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName());
        return Stream.concat(jvm, Stream.of(arguments)).toList();
    }

    /** Runs one of the scripts that use the official npm packages. */
    public static Ended node(String script, String token, List<String> arguments) throws Exception {
        Path project = Tools.npmProject(Checkout.root().resolve("app/src/test/node"));
        ProcessBuilder node = new ProcessBuilder(
                Tools.node().toString(), project.resolve(script).toString());
        node.command().addAll(arguments);
        node.environment().put("BRIDLE_TOKEN", token);
        return run(node);
    }

    public static Ended run(ProcessBuilder builder) throws Exception {
        Path out = Files.createTempFile("bridle-test", ".out");
        Path err = Files.createTempFile("bridle-test", ".err");
        Process process =
                builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
        try {
            process.getOutputStream().close();
            assertThat(process.waitFor(3, TimeUnit.MINUTES))
                    .as("%s ends", builder.command().getFirst())
                    .isTrue();
            return new Ended(process.exitValue(), Files.readString(out), Files.readString(err));
        } finally {
            process.destroyForcibly();
            Files.delete(out);
            Files.delete(err);
        }
    }
}
