package dev.bridle.compiler.bind;

import dev.bridle.compiler.dialect.Fact;
import dev.bridle.compiler.dialect.Signature;
import dev.bridle.compiler.schema.TypeKind;
import dev.bridle.compiler.tree.Children;
import dev.bridle.compiler.tree.Expr;
import dev.bridle.compiler.tree.Field;
import dev.bridle.compiler.tree.Forms;
import dev.bridle.compiler.tree.From;
import dev.bridle.compiler.tree.Identifier;
import dev.bridle.compiler.tree.Relation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Binds a function in FROM. */
final class TableFunctions {
    /** @param outputs empty when the function is refused */
    record Rows(From item, List<Field> outputs) {}

    private final Binder binder;
    private final Scope scope;

    TableFunctions(Binder binder, Scope scope) {
        this.binder = binder;
        this.scope = scope;
    }

    /** @param name what a column without a name of its own is called */
    Rows bind(From.TableFunction function, Relation relation, String name) {
        if (function.call().name().equals(Forms.JSON_TABLE) && binder.has(Fact.JSON_TABLE)) {
            return jsonTable(function, relation);
        }
        Expr.Call call = binder.calls.bind(function.call(), scope, true);
        Signature signature = binder.dialect.functions().of(call);
        if (signature == null) {
            binder.loseTrackOfRows();
            return new Rows(function, List.of());
        }
        List<Signature.Output> columns = new ArrayList<>(columns(signature, call));
        if (function.ordinality()) {
            columns.add(new Signature.Output("ordinality", TypeKind.INTEGER));
        }
        // Where an alias cannot list columns, every function's columns have names of their own.
        boolean renamed = binder.has(Fact.SET_RETURNING_OUTPUTS);
        List<Field> outputs = Children.each(
                columns,
                column -> new Field(
                                column.name().isEmpty() ? name : column.name(),
                                renamed ? binder.names.column() : column.name(),
                                column.kind())
                        .from(new Field.Origin.Formula(call)));
        List<Identifier> sqlNames =
                renamed ? Children.each(outputs, field -> Identifier.exact(field.sqlName())) : List.of();
        From.Alias alias = new From.Alias(Identifier.exact(relation.alias()), sqlNames);
        return new Rows(new From.TableFunction(function.span(), call, function.ordinality(), alias), outputs);
    }

    private Rows jsonTable(From.TableFunction function, Relation relation) {
        List<Field> outputs = new ArrayList<>();
        Expr document = binder.expressions.bind(function.call().arguments().getFirst(), scope);
        Expr shape = binder.trees.replace(function.call().arguments().getLast(), node -> {
            if (!(node instanceof Expr.Name name)) {
                return null;
            }
            outputs.add(new Field(name.parts().getFirst().text(), binder.names.column(), TypeKind.UNKNOWN));
            return new Expr.OutputRef(name.span(), outputs.size(), outputs.getLast(), false);
        });
        Expr.Call call = new Expr.Call(function.span(), Forms.JSON_TABLE, List.of(document, shape));
        outputs.forEach(output -> output.from(new Field.Origin.Formula(call)));
        return new Rows(new From.TableFunction(function.span(), call, false, From.Alias.of(relation.alias())), outputs);
    }

    private List<Signature.Output> columns(Signature signature, Expr.Call call) {
        if (signature.columns().isEmpty()) {
            return List.of(new Signature.Output("", binder.types.of(call)));
        }
        if (signature.most() == Integer.MAX_VALUE) {
            return Collections.nCopies(
                    call.arguments().size(), signature.columns().getFirst());
        }
        boolean counts = call.arguments().stream().allMatch(argument -> binder.types.of(argument) == TypeKind.INTEGER);
        return counts && signature.name().equals("generate_series")
                ? List.of(new Signature.Output("", TypeKind.INTEGER))
                : signature.columns();
    }
}
