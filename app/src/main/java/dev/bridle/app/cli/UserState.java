package dev.bridle.app.cli;

import dev.bridle.app.config.ConfigurationException;
import dev.bridle.gateway.engine.Dsn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import java.util.Optional;

/** The per-user folder that holds the state when there is no configuration file. */
record UserState(Path folder) {
    private static final String LAST_DSN = "last-dsn";

    static UserState of(Terminal terminal) {
        Map<String, String> environment = terminal.environment();
        String base = environment.getOrDefault("XDG_STATE_HOME", "");
        Path home = Path.of(environment.getOrDefault("HOME", System.getProperty("user.home")));
        return new UserState((base.isEmpty() ? home.resolve(".local/state") : Path.of(base)).resolve("bridle"));
    }

    /** Notes which database was served, without its login, for commands that are given none. */
    void remember(Dsn dsn) throws IOException {
        Path draft = Files.createTempFile(folder, LAST_DSN, null);
        Files.writeString(draft, dsn.toString());
        Files.move(draft, folder.resolve(LAST_DSN), StandardCopyOption.ATOMIC_MOVE);
    }

    Optional<String> lastDsn() {
        try {
            return Optional.of(Files.readString(folder.resolve(LAST_DSN)));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        } catch (IOException e) {
            throw new ConfigurationException("cannot read " + folder.resolve(LAST_DSN));
        }
    }
}
