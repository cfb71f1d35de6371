package dev.bridle.compiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bridle.compiler.access.Authority;
import dev.bridle.compiler.bind.ResultColumn;
import dev.bridle.compiler.diagnostic.Code;
import dev.bridle.compiler.diagnostic.Limits;
import dev.bridle.compiler.dialect.Allowances;
import dev.bridle.compiler.dialect.Dialects;
import dev.bridle.compiler.render.Parameter;
import dev.bridle.compiler.render.Rendered;
import dev.bridle.compiler.request.Request;
import dev.bridle.compiler.schema.Schema;
import java.util.List;
import org.junit.jupiter.api.Test;

/** C1: no text of the caller's reaches an engine. */
class RenderingTest {
    @Test
    void aliasesAndCommentsStayBehind() {
        Compilation.Plan plan = Sample.plan(Dialects.POSTGRESQL, """
                WITH "evil""cte" AS (SELECT id AS "evil"";--" FROM t AS evil_alias) -- evil comment
                SELECT "evil"";--" + 1 AS "evil output", rank() OVER evil_window /* evil */
                FROM "evil""cte" WINDOW evil_window AS (ORDER BY 1)""");

        assertThat(plan.statement().sql()).doesNotContain("evil");
        assertThat(plan.columns()).extracting(ResultColumn::name).containsExactly("evil output", "rank");
    }

    @Test
    void comparedValuesAreParametersInOrder() {
        Rendered rendered = Sample.plan(
                        Dialects.POSTGRESQL,
                        "SELECT id FROM t WHERE name = 'a''b' AND id IN (3, -4) AND n BETWEEN 5 AND 6")
                .statement();

        assertThat(rendered.sql()).isEqualTo("""
                SELECT "t1"."id" FROM "public"."t" AS "t1" \
                WHERE "t1"."name" = ? AND ("t1"."id" IN (?, ?)) AND ("t1"."n" BETWEEN ? AND ?)""");
        assertThat(rendered.parameters())
                .containsExactly(
                        new Parameter.Text("a'b"),
                        new Parameter.Whole(3),
                        new Parameter.Whole(-4),
                        new Parameter.Whole(5),
                        new Parameter.Whole(6));
    }

    @Test
    void aStringThatMustStayInTheTextIsEncodedAgain() {
        assertThat(Sample.plan(Dialects.POSTGRESQL, "SELECT $x$it's \\ here$x$")
                        .statement()
                        .sql())
                .contains("E'it''s \\\\ here'");
        assertThat(Sample.plan(Dialects.MYSQL, "SELECT \"it's \\\\ \\0\"")
                        .statement()
                        .sql())
                .contains("'it''s \\\\ \\0'");
        assertThat(Sample.plan(Dialects.SQLITE, "SELECT \"it's \\\"")
                        .statement()
                        .sql())
                .contains("'it''s \\'");
    }

    @Test
    void everyStatementGetsALimitOfOneRowMoreThanTheCap() {
        for (String sql :
                List.of("SELECT id FROM t", "SELECT id FROM t LIMIT 9", "SELECT id FROM t LIMIT 3 + 6", "VALUES (1)")) {
            Compilation.Plan plan = (Compilation.Plan)
                    Sample.compile(Dialects.SQLITE, sql, Options.defaults().withMaxRows(2));
            assertThat(plan.statement().sql()).endsWith(" LIMIT 3");
            assertThat(plan.rowCap()).isEqualTo(2);
        }
    }

    @Test
    void theFingerprintFollowsTheShapeAndTheSchemaButNotTheValues() {
        String first =
                Sample.plan(Dialects.SQLITE, "SELECT id FROM t WHERE id = 1").fingerprint();
        Schema other = Ddl.read("CREATE TABLE t (id integer PRIMARY KEY)", Dialects.SQLITE);
        Compilation elsewhere = new Compiler(Dialects.SQLITE)
                .compile(
                        new Request.Sql("SELECT id FROM t WHERE id = 1"), other, Authority.open(), Options.unguarded());

        assertThat(Sample.plan(Dialects.SQLITE, "select ID from T x where id=2").fingerprint())
                .isEqualTo(first);
        assertThat(((Compilation.Plan) elsewhere).fingerprint()).isNotEqualTo(first);
    }

    @Test
    void withoutASchemaNamesStayAndTheAllowListsStillHold() {
        Compiler compiler = new Compiler(Dialects.POSTGRESQL);
        Compilation plan = compiler.compileWithoutSchema("select a, 1 from b where c = 'x' order by 1", Limits.DEFAULT);

        assertThat(((Compilation.Plan) plan).statement())
                .isEqualTo(new Rendered("SELECT a, 1 FROM b WHERE c = ? ORDER BY 1", List.of(new Parameter.Text("x"))));
        assertThat(Sample.codes(compiler.compileWithoutSchema("SELECT pg_sleep(1), 'a'::regclass", Limits.DEFAULT)))
                .containsExactly(Code.FUNCTION_NOT_ALLOWED, Code.FUNCTION_NOT_ALLOWED);
    }

    @Test
    void anOperatorCanAllowMore() {
        Allowances more =
                new Allowances(List.of("ext.similarity"), List.of("median"), List.of("ext.vector"), List.of("ext.<->"));
        String sql = "SELECT similarity(name, 'a'), name::vector <-> '[1]', median(n) OVER () FROM t";

        assertThat(Sample.codes(Sample.compile(Dialects.POSTGRESQL, sql, Options.unguarded())))
                .isNotEmpty();
        assertThat(Sample.plan(Dialects.POSTGRESQL.allowing(more), sql)
                        .statement()
                        .sql())
                .contains("ext.similarity(", "AS ext.vector) OPERATOR(ext.<->) '[1]'", "median(");
        assertThatThrownBy(() -> new Allowances(List.of("f(); --"), List.of(), List.of(), List.of()))
                .hasMessageContaining("f(); --");
    }
}
