package dev.bridle.compiler.render;

import dev.bridle.compiler.bind.Unresolved;
import dev.bridle.compiler.diagnostic.Budget;
import dev.bridle.compiler.dialect.Dialect;
import dev.bridle.compiler.govern.Governed;
import dev.bridle.compiler.syntax.Parsed;
import dev.bridle.compiler.tree.Body;
import dev.bridle.compiler.tree.Expr;
import dev.bridle.compiler.tree.From;
import dev.bridle.compiler.tree.Query;

/** Writes a tree as SQL. */
public final class Renderer {
    private Renderer() {}

    /** The only way to SQL that the gateway runs. */
    public static Rendered render(Governed statement, Dialect target, Budget budget) {
        budget.beginStage("render");
        return write(statement.query(), new Output(target, budget, true));
    }

    /** SQL for a reader with no schema at hand. Its names are the caller's own, and nothing has checked them. */
    public static Rendered render(Unresolved statement, Dialect target, Budget budget) {
        budget.beginStage("render");
        return write(statement.query(), new Output(target, budget, true));
    }

    /** A statement with the caller's own names, for a person or a parser to read. Nothing here has checked them. */
    public static Rendered format(Parsed statement, Dialect dialect, Budget budget) {
        return write(statement.query(), new Output(dialect, budget, false));
    }

    private static Rendered write(Query query, Output out) {
        ExpressionLayout expressions = new ExpressionLayout(out);
        QueryLayout queries = new QueryLayout(out, expressions);
        return out.write(query, node -> {
            switch (node) {
                case Expr expression -> expressions.layOut(expression);
                case Body body -> queries.layOut(body);
                case From from -> queries.layOut(from);
            }
        });
    }
}
