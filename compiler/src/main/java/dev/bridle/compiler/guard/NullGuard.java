package dev.bridle.compiler.guard;

import dev.bridle.compiler.bind.Bound;
import dev.bridle.compiler.diagnostic.Diagnostics;
import dev.bridle.compiler.diagnostic.Notice;
import dev.bridle.compiler.diagnostic.Span;
import dev.bridle.compiler.schema.TypeKind;
import dev.bridle.compiler.tree.Body;
import dev.bridle.compiler.tree.Children;
import dev.bridle.compiler.tree.Conditions;
import dev.bridle.compiler.tree.Expr;
import dev.bridle.compiler.tree.Field;
import dev.bridle.compiler.tree.From;
import dev.bridle.compiler.tree.Node;
import dev.bridle.compiler.tree.Operator;
import dev.bridle.compiler.tree.Outline;
import dev.bridle.compiler.tree.Query;
import dev.bridle.compiler.tree.Relation;
import dev.bridle.compiler.tree.Select;
import dev.bridle.compiler.tree.Trees;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Keeps the rows that an {@link Exclusion} drops only because of a NULL, or says that it drops them. */
final class NullGuard {
    private enum Nulls {
        NONE,
        STORED,
        /** An outer join's NULL means "no such row", and keeping it would change which rows the query is about. */
        FILLED
    }

    private final Bound statement;
    private final Outline outline;
    private final Trees trees;
    private final Diagnostics diagnostics;
    private final Set<Field> tested = new HashSet<>();

    NullGuard(Bound statement, Outline outline, Trees trees, Diagnostics diagnostics) {
        this.statement = statement;
        this.outline = outline;
        this.trees = trees;
        this.diagnostics = diagnostics;
    }

    Query guard(boolean rewrite) {
        Query query = statement.query();
        if (outline.selects().stream()
                .noneMatch(select -> select.where() != null
                        && trees.containsDirectly(select.where(), node -> Exclusion.of(node) != null))) {
            return query;
        }
        trees.forEach(query, this::noteNullTest);
        Set<Node> negated = Negations.selectsUnderNegation(query, outline, trees);
        return (Query) trees.rewrite(
                query,
                _ -> null,
                (original, rebuilt) -> rebuilt instanceof Select select
                        ? guard(select, rewrite && !negated.contains(original))
                        : rebuilt);
    }

    private void noteNullTest(Node node) {
        if (node instanceof Expr.Unary test
                && (test.operator() == Operator.IS_NULL || test.operator() == Operator.IS_NOT_NULL)
                && test.operand() instanceof Expr.ColumnRef column) {
            tested.addAll(copies(column.field()));
        }
    }

    private Select guard(Select select, boolean rewrite) {
        List<Expr> conjuncts = trees.conjuncts(select.where());
        List<Expr> guarded = Children.each(conjuncts, conjunct -> guard(conjunct, rewrite));
        return Trees.areSame(conjuncts, guarded) ? select : select.withRows(select.from(), Conditions.all(guarded));
    }

    private Expr guard(Expr conjunct, boolean rewrite) {
        Exclusion exclusion = Exclusion.of(conjunct);
        if (exclusion == null) {
            trees.walk(conjunct, node -> {
                Exclusion inner = Exclusion.of(node);
                if (inner != null) {
                    warn(inner);
                }
                return inner == null && !(node instanceof Query);
            });
            return conjunct;
        }
        Nulls operand = nulls(exclusion.operand());
        List<Expr> members = exclusion.members() == null
                ? List.of()
                : outputs(exclusion.members().query());
        if (!rewrite || operand == Nulls.FILLED || members.stream().anyMatch(member -> nulls(member) == Nulls.FILLED)) {
            warn(exclusion);
            return conjunct;
        }
        Expr guarded = conjunct;
        Optional<Expr> nullMember =
                members.stream().filter(member -> nulls(member) == Nulls.STORED).findFirst();
        Expr.Subquery rows = exclusion.members();
        if (nullMember.isPresent() && rows != null) {
            notice("NULLs of " + name(nullMember.get())
                    + " were left out of NOT IN's subquery, where one would have dropped every row");
            Expr mended = new Expr.Subquery(rows.span(), rows.role(), withoutNulls(rows.query()));
            guarded = new Expr.Quantified(
                    conjunct.span(), Operator.EQUAL, Expr.Quantified.Quantifier.NOT_IN, exclusion.operand(), mended);
        }
        if (operand == Nulls.STORED) {
            notice("rows where " + name(exclusion.operand())
                    + " is NULL were kept, which plain SQL would drop; add IS NOT NULL to drop them");
            guarded = Conditions.any(List.of(guarded, Conditions.isNull(exclusion.operand())));
        }
        return guarded;
    }

    private void warn(Exclusion exclusion) {
        if (nulls(exclusion.operand()) != Nulls.NONE) {
            notice("a condition is not met by rows where " + name(exclusion.operand())
                    + " is NULL; add OR … IS NULL to keep them");
        }
        for (Expr member : exclusion.members() == null
                ? List.<Expr>of()
                : outputs(exclusion.members().query())) {
            if (nulls(member) != Nulls.NONE) {
                notice("one NULL in " + name(member)
                        + " makes NOT IN drop every row; use NOT EXISTS, or add IS NOT NULL");
            }
        }
    }

    /** The one output of each select that gives the query its rows. */
    private List<Expr> outputs(Query query) {
        List<Expr> outputs = new ArrayList<>();
        trees.walk(query.body(), node -> {
            if (node instanceof Select select && !select.items().isEmpty()) {
                outputs.add(select.items().getFirst().value());
            } else if (node instanceof Query inner) {
                outputs.addAll(outputs(inner));
            }
            return node instanceof Body.SetOperation;
        });
        return outputs;
    }

    private Query withoutNulls(Query query) {
        if (query.limit().isNone()
                && query.body() instanceof Select select
                && select.distinctOn().isEmpty()
                && select.groupBy().isEmpty()) {
            List<Expr> conditions = new ArrayList<>(trees.conjuncts(select.where()));
            conditions.add(Conditions.isNotNull(select.items().getFirst().value()));
            return query.withBody(select.withRows(select.from(), Conditions.all(conditions)), query.orderBy());
        }
        Relation relation = statement.names().relation("the subquery");
        Field member = relation.add(
                "",
                new Field("", firstOutputName(query), TypeKind.UNKNOWN)
                        .from(new Field.Origin.Formula(
                                new Expr.Subquery(Span.NONE, Expr.Subquery.Role.SCALAR, query))));
        return Query.of(Select.of(
                List.of(Select.Item.of(member.reference(), member)),
                List.of(From.Computed.derived(relation, query)),
                Conditions.isNotNull(member.reference())));
    }

    private static String firstOutputName(Body body) {
        return switch (body) {
            case Query query -> firstOutputName(query.body());
            case Body.SetOperation operation -> firstOutputName(operation.left());
            case Select select -> select.items().getFirst().sqlName();
            case Body.Values _ -> throw new IllegalArgumentException("VALUES has no stored column");
        };
    }

    private Nulls nulls(Expr value) {
        if (!(value instanceof Expr.ColumnRef reference)) {
            return Nulls.NONE;
        }
        List<Field> copies = copies(reference.field());
        if (copies.stream().anyMatch(tested::contains)) {
            return Nulls.NONE;
        }
        if (copies.stream()
                .anyMatch(field -> field.relation() != null && field.relation().isFilledWithNulls())) {
            return Nulls.FILLED;
        }
        return copies.stream()
                        .anyMatch(field ->
                                field.column() != null && field.column().nullable())
                ? Nulls.STORED
                : Nulls.NONE;
    }

    private List<Field> copies(Field field) {
        List<Field> copies = new ArrayList<>();
        field.visitCopied(trees.budget(), new HashSet<>(), copies::add);
        return copies;
    }

    private static String name(Expr column) {
        return Diagnostics.quoted(((Expr.ColumnRef) column).field().name());
    }

    private void notice(String message) {
        diagnostics.notice(Notice.Kind.NULL_GUARD, message);
    }
}
