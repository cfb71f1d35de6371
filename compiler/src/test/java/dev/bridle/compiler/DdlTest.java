package dev.bridle.compiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bridle.compiler.dialect.Dialects;
import dev.bridle.compiler.schema.Column;
import dev.bridle.compiler.schema.ForeignKey;
import dev.bridle.compiler.schema.Keys;
import dev.bridle.compiler.schema.Schema;
import dev.bridle.compiler.schema.Table;
import dev.bridle.compiler.schema.TableName;
import dev.bridle.compiler.schema.TypeKind;
import java.util.List;
import org.junit.jupiter.api.Test;

class DdlTest {
    @Test
    void readsAPostgreSqlDump() {
        Schema schema = Ddl.read("""
                \\connect shop
                SET search_path = sales, pg_catalog;
                CREATE FUNCTION f() RETURNS TABLE (a int) AS $$ SELECT 1; CREATE TABLE no (a int); $$ LANGUAGE sql;
                CREATE TABLE "Item" (
                    id bigint NOT NULL, Tags text[] DEFAULT ARRAY['a', 'b'], at timestamp(3) with time zone,
                    price numeric(10, 2) CHECK (price IS NOT NULL), name character varying(40));
                CREATE TABLE IF NOT EXISTS line (item_id bigint REFERENCES "Item", n int, UNIQUE (item_id, n));
                ALTER TABLE ONLY "Item" ADD CONSTRAINT item_key PRIMARY KEY (id);
                INSERT INTO line VALUES (1, 2);
                CREATE VIEW second AS SELECT * FROM first;
                CREATE OR REPLACE VIEW first (cost) AS SELECT price FROM "Item";
                """, Dialects.POSTGRESQL);

        Table item = schema.table(new TableName("sales", "Item")).orElseThrow();
        assertThat(schema.tables())
                .extracting(table -> table.name().name())
                .containsExactly("Item", "first", "line", "second");
        assertThat(item.columns())
                .extracting(column -> column.name() + " " + column.kind().label() + " " + column.nullable())
                .containsExactly(
                        "id integer false",
                        "tags array true",
                        "at timestamptz true",
                        "price decimal true",
                        "name text true");
        assertThat(schema.table(new TableName("sales", "line")).orElseThrow().keys())
                .isEqualTo(new Keys(
                        List.of(),
                        List.of(List.of("item_id", "n")),
                        List.of(new ForeignKey(List.of("item_id"), item.name(), List.of("id")))));
        assertThat(schema.table(new TableName("sales", "second")).orElseThrow().columns())
                .extracting(Column::name)
                .containsExactly("cost");
    }

    @Test
    void readsAMySqlDumpWithAByteOrderMarkAndCarriageReturns() {
        Schema schema = Ddl.read("""
                \uFEFF/*!40101 SET NAMES utf8 */;\r
                SET @old = 1;\r
                CREATE TABLE `Café` (`id` int(11) unsigned NOT NULL AUTO_INCREMENT, `size` enum('s','m') COMMENT 'a, b',\r
                  PRIMARY KEY (`id`), UNIQUE KEY `by_size` (`size`(1)), KEY `k` (`size`)) ENGINE=InnoDB;\r
                """, Dialects.MYSQL);

        Table table = schema.tables().getFirst();
        assertThat(table.name().name()).isEqualTo("Café");
        assertThat(table.columns()).extracting(Column::kind).containsExactly(TypeKind.INTEGER, TypeKind.OTHER);
        assertThat(table.keys()).isEqualTo(new Keys(List.of("id"), List.of(List.of("size")), List.of()));
    }

    @Test
    void namesTheLineThatItCannotRead() {
        assertThatThrownBy(
                        () -> Ddl.read("CREATE TABLE a (b int);\nCREATE TABLE c (d text DEFAULT 'x);", Dialects.SQLITE))
                .hasMessage("line 2: this quote is never closed");
        assertThatThrownBy(() -> Ddl.read("id,name\n1,a", Dialects.SQLITE)).hasMessageContaining("no CREATE TABLE");
    }
}
