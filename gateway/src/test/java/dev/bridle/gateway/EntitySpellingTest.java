package dev.bridle.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.compiler.schema.Entity;
import dev.bridle.gateway.catalog.TableOverlay;
import dev.bridle.gateway.engine.Dsn;
import dev.bridle.testkit.TestDatabase;
import dev.bridle.testkit.TestEngine;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** G1: spellings that the database holds equal are one person. */
class EntitySpellingTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"who", "who site"})
    void onePersonUnderThreeSpellingsIsNoGroup(String entity) {
        try (TestDatabase database = TestEngine.SQLITE.create().execute("""
                CREATE TABLE visits (who TEXT COLLATE NOCASE, site INTEGER, team TEXT, spent INTEGER);
                INSERT INTO visits VALUES ('ann', 1, 'a', 1), ('Ann', 1, 'a', 2), ('ANN', 1, 'a', 3),
                    ('bo', 1, 'a', NULL), ('cy', 1, 'a', NULL), ('di', 1, 'b', 4), ('ed', 1, 'b', 5), ('flo', 1, 'b', 6)
                """)) {
            TableOverlay visits = new TableOverlay(
                    null, Map.of(), new Entity.IdentifiedBy(List.of(entity.split(" ", -1))), null, null);
            SourceSettings source =
                    new SourceSettings("club", Dsn.parse(database.dsn(), folder), false, Map.of("visits", visits));
            Settings settings = new Settings(
                    List.of(source), Harness.rules(Harness.EVERYTHING.withMinGroupSize(3), Harness.EVERYTHING));
            try (Harness club = new Harness(folder, settings)) {
                assertThat(Harness.rows(club.sql("SELECT team, sum(spent) FROM visits GROUP BY team")))
                        .isEqualTo(Harness.json("[['b', 15]]"));
            }
        }
    }
}
