package dev.bridle.compiler.syntax;

import dev.bridle.compiler.dialect.Token;
import dev.bridle.compiler.tree.Expr;
import dev.bridle.compiler.tree.Forms;
import dev.bridle.compiler.tree.Template;
import dev.bridle.compiler.tree.TypeName;
import java.util.List;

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
        Expr columns = columns();
        in.expect(Token.CLOSE);
        return new Expr.Call(in.node(start), Forms.JSON_TABLE, List.of(document, columns));
    }

    private Expr columns() {
        int start = in.start();
        Expr path = string();
        in.expectWord("COLUMNS");
        in.expect(Token.OPEN);
        List<Expr> columns = in.commaSeparated(this::column);
        in.expect(Token.CLOSE);
        return form(start, Forms.JSON_COLUMNS, path, new Expr.Tuple(in.since(start), Expr.Tuple.Shape.ROW, columns));
    }

    private Expr column() {
        int start = in.start();
        if (in.atWord("NESTED") && (in.peek(1) == Token.STRING || in.wordIs(1, "PATH"))) {
            in.advance();
            in.acceptWord("PATH");
            return form(start, Forms.JSON_NESTED, columns());
        }
        Expr name = new Expr.Name(in.span(), List.of(in.name()));
        if (in.accept(Token.FOR)) {
            in.expectWord("ORDINALITY");
            return form(start, Forms.JSON_ORDINALITY, name);
        }
        Expr.Keyword type = in.keyword(TYPES, "the column's type");
        List<Integer> sizes = in.at(Token.OPEN) ? TypeParser.sizes(in) : List.of();
        Template template = in.accept(Token.EXISTS) ? Forms.JSON_EXISTS_COLUMN : Forms.JSON_COLUMN;
        in.expectWord("PATH");
        Expr sized = new Expr.Keyword(type.span(), new TypeName(type.word(), sizes, 0).sql());
        return fallbacks(start, form(start, template, name, sized, string()));
    }

    private Expr fallbacks(int start, Expr column) {
        Expr whole = column;
        while (!in.at(Token.COMMA) && !in.at(Token.CLOSE)) {
            boolean isDefault = in.acceptWord("DEFAULT");
            Expr value =
                    isDefault ? string() : in.keyword(List.of("NULL", "ERROR"), "what to give ON EMPTY or ON ERROR");
            in.expect(Token.ON);
            Expr occasion = in.keyword(List.of("EMPTY", "ERROR"), "EMPTY or ERROR");
            whole = form(start, isDefault ? Forms.JSON_DEFAULT : Forms.JSON_FALLBACK, whole, value, occasion);
        }
        return whole;
    }

    private Expr form(int start, Template template, Expr... arguments) {
        return new Expr.Form(in.node(start), template, List.of(arguments));
    }

    private Expr string() {
        if (!in.at(Token.STRING)) {
            throw in.expected("a string");
        }
        return parser.operands.operand();
    }
}
