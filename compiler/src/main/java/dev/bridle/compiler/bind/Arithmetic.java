package dev.bridle.compiler.bind;

import dev.bridle.compiler.schema.TypeKind;
import dev.bridle.compiler.tree.Operator;
import java.util.Optional;

/** The kinds that {@code + - * / %} give. */
final class Arithmetic {
    private Arithmetic() {}

    /** Absent where an engine with strict types surely has no such operator. */
    static Optional<TypeKind> result(TypeKind left, Operator operator, TypeKind right) {
        Family leftFamily = Family.of(left);
        Family rightFamily = Family.of(right);
        if (leftFamily == Family.UNPROVEN || rightFamily == Family.UNPROVEN) {
            return Optional.of(TypeKind.UNKNOWN);
        }
        if (left.isNumber() && right.isNumber()) {
            return Optional.of(wider(left, right));
        }
        if ((leftFamily != Family.TIME && !left.isNumber()) || (rightFamily != Family.TIME && !right.isNumber())) {
            return Optional.empty();
        }
        return operator.family() == Operator.Family.SUM ? sum(left, operator, right) : product(left, operator, right);
    }

    static TypeKind wider(TypeKind left, TypeKind right) {
        if (left == TypeKind.FLOAT || right == TypeKind.FLOAT) {
            return TypeKind.FLOAT;
        }
        return left == right ? left : TypeKind.DECIMAL;
    }

    private static Optional<TypeKind> sum(TypeKind left, Operator operator, TypeKind right) {
        if (left.isNumber() || right.isNumber()) {
            return left == TypeKind.DATE || right == TypeKind.DATE ? Optional.of(TypeKind.DATE) : Optional.empty();
        }
        if (left.isDated() && right.isDated()) {
            TypeKind difference =
                    left == TypeKind.DATE && right == TypeKind.DATE ? TypeKind.INTEGER : TypeKind.INTERVAL;
            return operator == Operator.SUBTRACT ? Optional.of(difference) : Optional.empty();
        }
        if (left != TypeKind.INTERVAL && right != TypeKind.INTERVAL) {
            return Optional.of(TypeKind.UNKNOWN);
        }
        TypeKind shifted = left == TypeKind.INTERVAL ? right : left;
        return Optional.of(shifted == TypeKind.DATE ? TypeKind.TIMESTAMP : shifted);
    }

    /** A time of day converts to an interval unasked. */
    private static Optional<TypeKind> product(TypeKind left, Operator operator, TypeKind right) {
        boolean scales = (right.isNumber() && !left.isDated())
                || (left.isNumber() && !right.isDated() && operator == Operator.MULTIPLY);
        return scales ? Optional.of(TypeKind.INTERVAL) : Optional.empty();
    }
}
