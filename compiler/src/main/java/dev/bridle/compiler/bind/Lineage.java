package dev.bridle.compiler.bind;

import dev.bridle.compiler.access.Treatment;
import dev.bridle.compiler.diagnostic.Budget;
import dev.bridle.compiler.diagnostic.Span;
import dev.bridle.compiler.tree.Expr;
import dev.bridle.compiler.tree.Field;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Traces each use of a value back to the stored columns that it copies (P2). */
final class Lineage {
    enum Use {
        PROJECTED,
        KEY,
        PREDICATE
    }

    /** @param span where the statement uses the value, which may be far from where it reads the column */
    record Mark(Field field, Use use, Span span) {}

    private record Equation(Mark left, Mark right) {}

    private final Budget budget;
    private final List<Mark> marks = new ArrayList<>();
    private final List<Equation> equations = new ArrayList<>();
    private final IdentityHashMap<Expr, Field> passedOn = new IdentityHashMap<>(4);

    Lineage(Budget budget) {
        this.budget = budget;
    }

    /** Notes an expression, such as a scalar subquery, whose value is a field's, unchanged. */
    void passOn(Expr expression, Field field) {
        passedOn.put(expression, field);
    }

    /** The field whose values the expression has, unchanged. */
    @Nullable
    Field fieldOf(Expr expression) {
        if (expression instanceof Expr.ColumnRef column) {
            return column.field();
        }
        if (expression instanceof Expr.OutputRef output) {
            return output.field();
        }
        return passedOn.isEmpty() ? null : passedOn.get(expression);
    }

    void use(Expr expression, Use use) {
        Field field = fieldOf(expression);
        if (field != null) {
            marks.add(new Mark(field, use, expression.span()));
        }
    }

    /** Two values are matched with each other. That is a join only if both are columns, and are masked alike. */
    void equate(Expr left, Expr right) {
        Field leftField = fieldOf(left);
        Field rightField = fieldOf(right);
        if (leftField != null && rightField != null) {
            equations.add(new Equation(
                    new Mark(leftField, Use.KEY, left.span()), new Mark(rightField, Use.KEY, right.span())));
        } else {
            use(left, Use.PREDICATE);
            use(right, Use.PREDICATE);
        }
    }

    /** Gives an output the origins that its expression has. */
    Field defined(Field output, Expr value) {
        Field copied = fieldOf(value);
        if (copied != null) {
            output.from(new Field.Origin.Copy(copied));
        }
        return value instanceof Expr.ColumnRef ? output : output.from(new Field.Origin.Formula(value));
    }

    /** The uses of stored columns. Recursion adds origins late, so this waits until all is bound. */
    List<Mark> trace(boolean anyMask) {
        for (Equation equation : equations) {
            Use use = !anyMask || areMaskedAlike(equation) ? Use.KEY : Use.PREDICATE;
            marks.add(new Mark(equation.left().field(), use, equation.left().span()));
            marks.add(new Mark(equation.right().field(), use, equation.right().span()));
        }
        List<Mark> stored = new ArrayList<>(marks.size());
        Map<Use, Set<Field>> visited = new EnumMap<>(Use.class);
        for (Mark mark : marks) {
            if (mark.field().column() != null) {
                stored.add(mark);
            } else {
                mark.field().visitCopied(budget, visited.computeIfAbsent(mark.use(), _ -> new HashSet<>()), field -> {
                    if (field.column() != null) {
                        stored.add(new Mark(field, mark.use(), mark.span()));
                    }
                });
            }
        }
        return stored;
    }

    /** How a field's values are shown. A computed one counts as allowed. */
    Set<Treatment> treatments(Field start) {
        Set<Treatment> treatments = EnumSet.noneOf(Treatment.class);
        start.visitCopied(budget, new HashSet<>(), field -> {
            if (field.origins().stream().noneMatch(Field.Origin.Copy.class::isInstance)) {
                treatments.add(field.treatment());
            }
        });
        return treatments.isEmpty() ? EnumSet.of(Treatment.ALLOW) : treatments;
    }

    private boolean areMaskedAlike(Equation equation) {
        Set<Treatment> left = treatments(equation.left().field());
        return left.size() == 1 && left.equals(treatments(equation.right().field()));
    }
}
