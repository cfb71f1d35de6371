package dev.bridle.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.compiler.access.Authority;
import dev.bridle.compiler.access.Filter;
import dev.bridle.compiler.access.Grant;
import dev.bridle.compiler.access.Objection;
import dev.bridle.compiler.access.RowFilter;
import dev.bridle.compiler.access.TableUse;
import dev.bridle.compiler.access.Treatment;
import dev.bridle.compiler.diagnostic.Code;
import dev.bridle.compiler.diagnostic.Violation;
import dev.bridle.compiler.dialect.Dialect;
import dev.bridle.compiler.request.Request;
import dev.bridle.compiler.schema.Schema;
import dev.bridle.compiler.schema.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A small schema in any dialect, and a compiler call with everything granted. */
final class Sample {
    private static final String DDL = """
            CREATE TABLE t (id integer PRIMARY KEY, name text, n integer, price decimal(10, 2), at date NOT NULL);
            CREATE TABLE u (id integer PRIMARY KEY, t_id integer REFERENCES t (id), label text);
            """;

    private Sample() {}

    static Schema schema(Dialect dialect) {
        return Ddl.read(DDL, dialect);
    }

    static Compilation compile(Dialect dialect, String sql, Options options) {
        return new Compiler(dialect).compile(new Request.Sql(sql), schema(dialect), Authority.open(), options);
    }

    static Compilation.Plan plan(Dialect dialect, String sql) {
        Compilation compiled = compile(dialect, sql, Options.unguarded());
        assertThat(codes(compiled)).as("%s", compiled).isEmpty();
        return (Compilation.Plan) compiled;
    }

    /** A row filter and a mask on every table, so that every pass has work to do. */
    static Authority restricted(int minGroupSize) {
        return new Authority() {
            @Override
            public Optional<Grant> grant(Table table) {
                Map<String, Treatment> columns =
                        new HashMap<>(Grant.whole(table).columns());
                columns.replace("name", Treatment.MASK_HASH);
                RowFilter filter = RowFilter.of(new Filter("id", Filter.Operator.GT, List.of("0")));
                return Optional.of(new Grant(columns, List.of(filter), 10, minGroupSize));
            }

            @Override
            public List<Objection> review(TableUse use) {
                return List.of();
            }
        };
    }

    static List<Code> codes(Compilation compiled) {
        return compiled instanceof Compilation.Refused refused
                ? refused.violations().stream().map(Violation::code).toList()
                : List.of();
    }
}
