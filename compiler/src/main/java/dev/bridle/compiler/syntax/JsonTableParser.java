package dev.bridle.compiler.syntax;

import dev.bridle.compiler.diagnostic.Span;
import dev.bridle.compiler.dialect.Token;
import dev.bridle.compiler.tree.Expr;
import dev.bridle.compiler.tree.Forms;
import dev.bridle.compiler.tree.Template;
import java.util.List;
import java.util.stream.Collectors;

/** Reads the arguments of {@code JSON_TABLE(document, 'path' COLUMNS (…))}. */
final class JsonTableParser {
    private static final List<String> TYPES = List.of(
            "INT",
            "INTEGER",
            "BIGINT",
            "SMALLINT",
            "TINYINT",
            "BOOLEAN",
            "DECIMAL",
            "DOUBLE",
            "FLOAT",
            "CHAR",
            "VARCHAR",
            "TEXT",
            "DATE",
            "DATETIME",
            "TIME",
            "JSON");

    private final Parser parser;
    private final Cursor in;

    JsonTableParser(Parser parser, Cursor in) {
        this.parser = parser;
        this.in = in;
    }

    Expr.Call call(int start) {
        in.expect(Token.OPEN);
        Expr document = parser.expressions.expression();
        in.expect(Token.COMMA);
        int pathStart = in.start();
        Expr path = path();
        in.expectWord("COLUMNS");
        in.expect(Token.OPEN);
        List<Expr> columns = in.commaSeparated(this::column);
        in.expect(Token.CLOSE);
        Span span = in.node(pathStart);
        Expr shape = new Expr.Form(
                span, Forms.JSON_COLUMNS, List.of(path, new Expr.Tuple(span, Expr.Tuple.Shape.ROW, columns)));
        in.expect(Token.CLOSE);
        return new Expr.Call(in.node(start), Forms.JSON_TABLE, List.of(document, shape));
    }

    private Expr column() {
        int start = in.start();
        if (in.atWord("NESTED")) {
            throw in.unsupported(
                    "NESTED PATH", "take the inner array as a JSON column, and join a second JSON_TABLE to it");
        }
        Expr name = new Expr.Name(in.span(), List.of(in.name()));
        if (in.accept(Token.FOR)) {
            in.expectWord("ORDINALITY");
            return new Expr.Form(in.node(start), Forms.JSON_ORDINALITY, List.of(name));
        }
        String sizes = "";
        Expr.Keyword type = in.keyword(TYPES, "the column's type");
        if (in.at(Token.OPEN)) {
            sizes = TypeParser.sizes(in).stream().map(String::valueOf).collect(Collectors.joining(", ", "(", ")"));
        }
        Template template = in.accept(Token.EXISTS) ? Forms.JSON_EXISTS_COLUMN : Forms.JSON_COLUMN;
        in.expectWord("PATH");
        Expr path = path();
        if (!in.at(Token.COMMA) && !in.at(Token.CLOSE)) {
            throw in.unsupported("ON EMPTY or ON ERROR", "leave it out, and use coalesce on the column");
        }
        return new Expr.Form(
                in.node(start), template, List.of(name, new Expr.Keyword(type.span(), type.word() + sizes), path));
    }

    private Expr path() {
        if (!in.at(Token.STRING)) {
            throw in.expected("a JSON path in quotes");
        }
        return parser.operands.operand();
    }
}
