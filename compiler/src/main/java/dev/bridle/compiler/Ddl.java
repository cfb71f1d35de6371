package dev.bridle.compiler;

import java.util.ArrayList;
import dev.bridle.compiler.access.Authority;
import dev.bridle.compiler.schema.Column;
import dev.bridle.compiler.dialect.Dialect;
import dev.bridle.compiler.schema.Keys;
import java.util.List;
import java.util.Optional;
import dev.bridle.compiler.diagnostic.Refusal;
import dev.bridle.compiler.request.Request;
import dev.bridle.compiler.bind.ResultColumn;
import dev.bridle.compiler.schema.Schema;
import dev.bridle.compiler.syntax.Script;
import dev.bridle.compiler.schema.Table;
import dev.bridle.compiler.diagnostic.Violation;
/** Reads a schema from a DDL script, for compiling without a database. */
public final class Ddl {
    /** A script that cannot be read. */
    public static final class UnreadableException extends IllegalArgumentException {
        private static final long serialVersionUID = 1L;

        private UnreadableException(String message) {
            super(message);
        }
    }

    private Ddl() {}

    /**
     * Takes CREATE TABLE, ALTER TABLE … ADD, and each view whose query compiles. Other statements are passed over.
     *
     * @throws UnreadableException naming the line at fault
     */
    public static Schema read(String text, Dialect dialect) {
        Script script = script(text, dialect);
        if (script.tables().isEmpty()) {
            throw new UnreadableException("it holds no CREATE TABLE statement");
        }
        List<Table> tables = new ArrayList<>(script.tables());
        Schema schema = new Schema(tables, script.searchPath());
        // A view may read another view, so each round sees those of the rounds before it.
        List<Script.View> waiting = new ArrayList<>(script.views());
        for (int known = 0; known < tables.size(); schema = new Schema(tables, script.searchPath())) {
            known = tables.size();
            Schema soFar = schema;
            waiting.removeIf(view -> asTable(view, soFar, dialect).map(tables::add).isPresent());
        }
        return schema;
    }

    private static Script script(String text, Dialect dialect) {
        try {
            return Script.read(text, dialect);
        } catch (Refusal refusal) {
            Violation violation = refusal.violations().getFirst();
            long line = 1 + text.chars().limit(Math.max(0, violation.span().start())).filter(character -> character == '\n').count();
            throw new UnreadableException("line " + line + ": " + violation.message());
        }
    }

    private static Optional<Table> asTable(Script.View view, Schema schema, Dialect dialect) {
        Compilation compiled = new Compiler(dialect).compile(new Request.Sql(view.query()), schema, Authority.open(), Options.unguarded());
        if (!(compiled instanceof Compilation.Plan plan)) {
            return Optional.empty();
        }
        List<Column> columns = new ArrayList<>();
        for (ResultColumn output : plan.columns()) {
            String name = columns.size() < view.columns().size() ? view.columns().get(columns.size()) : output.name();
            columns.add(new Column(name, output.kind(), "", true, false, true));
        }
        return Optional.of(new Table(view.name(), columns, Keys.NONE));
    }
}
