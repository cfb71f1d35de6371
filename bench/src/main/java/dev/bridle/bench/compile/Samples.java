package dev.bridle.bench.compile;

import dev.bridle.bench.corpus.Corpus;
import dev.bridle.bench.corpus.CorpusDatabase;
import dev.bridle.compiler.Compiler;
import dev.bridle.compiler.Ddl;
import dev.bridle.compiler.access.Authority;
import dev.bridle.compiler.dialect.Dialect;
import dev.bridle.compiler.dialect.Dialects;
import dev.bridle.compiler.schema.Schema;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The corpus's valid queries in the dialects that Bridle has, always in one order. */
final class Samples {
    private Samples() {}

    static List<Sample> read(Path corpus) throws IOException {
        List<Sample> samples = new ArrayList<>();
        for (CorpusDatabase database : Corpus.read(corpus)) {
            Dialects.named(database.dialect()).ifPresent(dialect -> samples.addAll(of(database, dialect)));
        }
        return samples;
    }

    private static List<Sample> of(CorpusDatabase database, Dialect dialect) {
        Compiler compiler = new Compiler(dialect);
        Schema schema = Ddl.read(database.script().get(), dialect);
        Authority authority = new FilterAndMask(schema);
        return database.queries().stream()
                .filter(query -> !query.listedAsInvalid())
                .map(query -> new Sample(query.sql(), dialect, compiler, schema, authority))
                .toList();
    }
}
