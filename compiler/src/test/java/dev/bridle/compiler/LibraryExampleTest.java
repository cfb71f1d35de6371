package dev.bridle.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.compiler.access.Authority;
import dev.bridle.compiler.access.Filter;
import dev.bridle.compiler.access.Grant;
import dev.bridle.compiler.access.Objection;
import dev.bridle.compiler.access.RowFilter;
import dev.bridle.compiler.access.TableUse;
import dev.bridle.compiler.access.Treatment;
import dev.bridle.compiler.dialect.Dialects;
import dev.bridle.compiler.request.Request;
import dev.bridle.compiler.schema.Schema;
import dev.bridle.compiler.schema.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** Runs the example of docs/library.md, and holds the page to it. */
class LibraryExampleTest {
    // start of the example
    static String compile(String sql) {
        Schema schema = Ddl.read("CREATE TABLE staff (id int, team text, salary int)", Dialects.POSTGRESQL);

        Grant ownTeam = new Grant(
                Map.of("id", Treatment.ALLOW, "team", Treatment.ALLOW),
                List.of(RowFilter.of(new Filter("team", Filter.Operator.EQ, List.of("ops")))),
                100,
                1);
        Authority authority = new Authority() {
            @Override
            public Optional<Grant> grant(Table table) {
                return Optional.of(ownTeam);
            }

            @Override
            public List<Objection> review(TableUse use) {
                return List.of();
            }
        };

        Compiler compiler = new Compiler(Dialects.POSTGRESQL);
        return switch (compiler.compile(new Request.Sql(sql), schema, authority, Options.defaults())) {
            case Compilation.Plan plan -> plan.statement().sql();
            case Compilation.Refused refused -> refused.violations().getFirst().message();
        };
    }
    // end of the example

    @Test
    void thePageShowsTheExampleAndWhatItGives() throws IOException {
        Path root = Path.of(System.getProperty("bridle.root"));
        String page = Files.readString(root.resolve("docs/library.md"));
        String source =
                Files.readString(root.resolve("compiler/src/test/java/dev/bridle/compiler/LibraryExampleTest.java"));
        String example = source.split("    // (start|end) of the example\n", -1)[1];

        assertThat(page)
                .contains(
                        example.indent(-4),
                        compile("SELECT * FROM staff WHERE id = 7"),
                        compile("SELECT avg(salary) FROM staff"));
    }
}
