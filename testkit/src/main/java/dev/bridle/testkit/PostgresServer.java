package dev.bridle.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** A real PostgreSQL on loopback with a fresh data folder: one for each JVM, removed when the JVM exits. */
public final class PostgresServer implements TestServer {
    private static final boolean AS_ROOT = "root".equals(System.getProperty("user.name"));
    private static @Nullable PostgresServer shared;

    private final Path programs = Tools.folderOf("postgresql");
    private final Path folder = Folders.temporary("bridle-postgres");
    private final Path data = folder.resolve("data");
    private final String password = UUID.randomUUID().toString();
    private final AtomicInteger databases = new AtomicInteger();
    private final int port;

    private PostgresServer() throws IOException {
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
    }

    public static synchronized PostgresServer shared() {
        if (shared == null) {
            try {
                PostgresServer server = new PostgresServer();
                Runtime.getRuntime().addShutdownHook(new Thread(server::remove));
                server.initialise();
                server.start();
                shared = server;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return shared;
    }

    @Override
    public void start() {
        run("pg_ctl", "start", "--wait", "--log=" + folder.resolve("server.log"));
    }

    @Override
    public void stop() {
        run("pg_ctl", "stop", "--wait", "--mode=fast");
    }

    TestDatabase createDatabase() {
        String name = "test_" + databases.incrementAndGet();
        TestDatabase maintenance = database("postgres", () -> {});
        maintenance.execute("CREATE DATABASE " + name);
        return database(name, () -> maintenance.execute("DROP DATABASE " + name + " WITH (FORCE)"));
    }

    private TestDatabase database(String name, Runnable drop) {
        String address = "127.0.0.1:" + port + "/" + name;
        return new TestDatabase(
                "postgres://postgres:" + password + "@" + address,
                "jdbc:postgresql://" + address + "?user=postgres&password=" + password,
                "public",
                drop);
    }

    private void initialise() throws IOException {
        Path passwordFile = Files.writeString(folder.resolve("password"), password);
        if (AS_ROOT) {
            var nobody = folder.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("nobody");
            Files.setOwner(folder, nobody);
            Files.setOwner(passwordFile, nobody);
        }
        run(
                "initdb",
                "--username=postgres",
                "--pwfile=" + passwordFile,
                "--auth=scram-sha-256",
                "--encoding=UTF8",
                "--locale=C.UTF-8",
                "--no-sync");
        String settings = """
                listen_addresses = '127.0.0.1'
                port = %d
                unix_socket_directories = ''
                max_connections = 200
                timezone = 'UTC'
                """.formatted(port);
        Files.writeString(data.resolve("postgresql.conf"), settings, StandardOpenOption.APPEND);
    }

    private void remove() {
        if (Files.exists(data.resolve("postmaster.pid"))) {
            run("pg_ctl", "stop", "--wait", "--mode=immediate");
        }
        Folders.delete(folder);
    }

    private void run(String program, String... arguments) {
        List<String> words = new ArrayList<>();
        if (AS_ROOT) {
            // PostgreSQL refuses to run as root.
            words.addAll(List.of("setpriv", "--reuid=nobody", "--regid=65534", "--clear-groups"));
        }
        words.addAll(List.of(programs.resolve(program).toString(), "--pgdata=" + data));
        words.addAll(List.of(arguments));
        Command command = Command.run(new ProcessBuilder(words).directory(folder.toFile()));
        if (!command.succeeded()) {
            throw new IllegalStateException(words + " failed: " + command.output() + command.errors());
        }
    }
}
