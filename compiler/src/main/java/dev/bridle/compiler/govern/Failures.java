package dev.bridle.compiler.govern;

import dev.bridle.compiler.bind.Types;
import dev.bridle.compiler.dialect.Dialect;
import dev.bridle.compiler.dialect.Fact;
import dev.bridle.compiler.dialect.Signature;
import dev.bridle.compiler.schema.TypeKind;
import dev.bridle.compiler.tree.Body;
import dev.bridle.compiler.tree.Children;
import dev.bridle.compiler.tree.Expr;
import dev.bridle.compiler.tree.Field;
import dev.bridle.compiler.tree.Forms;
import dev.bridle.compiler.tree.From;
import dev.bridle.compiler.tree.Node;
import dev.bridle.compiler.tree.Operator;
import dev.bridle.compiler.tree.Query;
import dev.bridle.compiler.tree.Select;
import dev.bridle.compiler.tree.SortKey;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Says whether a node, apart from its children, can raise an error on some rows and not on others. An error tells of
 * the row that raised it, so such a node must never meet a hidden one (P3). In doubt it can.
 */
final class Failures {
    private static final int LONGEST_PLAIN_TEXT = 200;
    private static final Set<String> TIME_UNITS = Set.of(
            "year", "quarter", "month", "week", "day", "dow", "isodow", "doy", "isoyear", "decade", "century", "epoch");
    private static final Set<String> CLOCK_UNITS = Set.of("hour", "minute", "second");
    private static final Pattern SHORT_INTERVAL = Pattern.compile(
            "(?i)(\\s*-?(\\d{1,3}\\s*(year|month)|\\d{1,5}\\s*(week|day|hour|minute|second))s?){1,4}\\s*");

    private final Dialect dialect;
    private final Types types;
    private final boolean dynamic;

    Failures(Dialect dialect, Types types) {
        this.dialect = dialect;
        this.types = types;
        this.dynamic = dialect.has(Fact.DYNAMIC_TYPES);
    }

    boolean canFail(Node node) {
        return switch (node) {
            case Expr expression -> canFail(expression);
            case Query query ->
                !isPlainCount(query.limit().count())
                        || !isPlainCount(query.limit().offset())
                        || !areOrdered(Children.each(query.orderBy(), SortKey::key));
            case Select select ->
                !areOrdered(select.groupBy())
                        || !areOrdered(select.distinctOn())
                        || (select.distinct() && !areOrdered(Children.each(select.items(), Select.Item::value)));
            // Their columns are converted to a common type.
            case Body.SetOperation _, Body.Values _ -> !dynamic;
            case From _ -> false;
        };
    }

    /** Whether a field's origins are converted on their way into it. */
    boolean converts(Field field) {
        return !dynamic
                && field.origins().size() > 1
                && field.origins().stream().anyMatch(origin -> switch (origin) {
                    case Field.Origin.Copy(Field copied) -> !isHarmless(copied.kind(), field.kind());
                    case Field.Origin.Formula(Expr value) ->
                        !types.isUntyped(value) && !isHarmless(kind(value), field.kind());
                });
    }

    private boolean canFail(Expr expression) {
        return switch (expression) {
            case Expr.Literal _, Expr.OutputRef _, Expr.Keyword _, Expr.Star _, Expr.MaskPad _, Expr.Logical _ -> false;
            case Expr.ColumnRef column ->
                column.field().column() != null && column.field().column().computed();
            case Expr.Name _, Expr.Subscript _ -> true;
            case Expr.Unary unary ->
                !dynamic && unary.operator().family() == Operator.Family.PREFIX && unary.operator() != Operator.NOT;
            case Expr.Binary binary -> canFail(binary);
            case Expr.Between between ->
                !areComparable(between.operand(), between.low()) || !areComparable(between.operand(), between.high());
            case Expr.InList list -> !list.values().stream().allMatch(value -> areComparable(list.operand(), value));
            case Expr.Quantified quantified -> canFail(quantified);
            case Expr.Case choice -> canFail(choice);
            case Expr.Cast cast -> canFail(cast);
            case Expr.Call call -> call.modifiers().over() != null || callCanFail(call, call.arguments());
            case Expr.Form form -> !isShortInterval(form) && callCanFail(form, form.arguments());
            case Expr.Tuple tuple -> !dynamic && !tuple.elements().stream().allMatch(Expr.Literal.class::isInstance);
            case Expr.Subquery subquery -> canFail(subquery);
        };
    }

    private boolean canFail(Expr.Binary binary) {
        return switch (binary.operator().family()) {
            case COMPARISON -> !areComparable(binary.left(), binary.right());
            case PATTERN -> !isPlainLike(binary);
            case SUM -> !dynamic && !(isClock(binary.left()) && isShortInterval(binary.right()));
            case PRODUCT -> !dynamic;
            case CONCATENATION, TEST, OTHER, PREFIX, POSTFIX -> true;
        };
    }

    private boolean isPlainLike(Expr.Binary match) {
        return match.operator().isLike()
                && match.escape() == null
                && (dynamic || kind(match.left()) == TypeKind.TEXT)
                && isPlainText(match.right())
                && !(dialect.has(Fact.DANGLING_ESCAPE_FAILS)
                        && ((Expr.Literal) match.right()).text().endsWith("\\"));
    }

    private boolean canFail(Expr.Quantified quantified) {
        if (quantified.operator().family() != Operator.Family.COMPARISON) {
            return true;
        }
        return quantified.members() instanceof Expr.Tuple array
                ? !array.elements().stream().allMatch(element -> areComparable(quantified.operand(), element))
                : !areComparable(quantified.operand(), quantified.members());
    }

    private boolean canFail(Expr.Case choice) {
        Expr operand = choice.operand();
        return !areAlike(choice.results())
                || (operand != null
                        && !choice.branches().stream().allMatch(branch -> areComparable(operand, branch.condition())));
    }

    private boolean canFail(Expr.Cast cast) {
        if (dynamic) {
            return false;
        }
        TypeKind target = types.of(cast);
        // A cast of a string literal is done while the statement is read, unless it has to be cut to a size.
        boolean early = types.isUntyped(cast.operand()) && cast.type().sizes().isEmpty() && target != TypeKind.OTHER;
        boolean toDay = target == TypeKind.DATE && kind(cast.operand()).isDated();
        return !early && !toDay && !(target == TypeKind.TEXT && dialect.has(Fact.STRICT_TYPES));
    }

    private boolean canFail(Expr.Subquery subquery) {
        if (subquery.role() != Expr.Subquery.Role.SCALAR || !dialect.has(Fact.SCALAR_SUBQUERIES_CAN_FAIL)) {
            return subquery.role() == Expr.Subquery.Role.ARRAY;
        }
        Query query = subquery.query();
        boolean oneAggregate = query.body() instanceof Select select
                && select.groupBy().isEmpty()
                && dialect.functions().isAggregate(select.items().getFirst().value());
        return !oneAggregate && query.limit().mostRows().orElse(2) > 1;
    }

    private boolean callCanFail(Expr call, List<Expr> arguments) {
        Signature signature = dialect.functions().of(call);
        if (signature == null) {
            return true;
        }
        return switch (signature.safety()) {
            case NEVER_FAILS ->
                signature.result() == Signature.Result.Derived.COMMON
                        ? !areAlike(arguments)
                        : !dynamic
                                && arguments.stream()
                                        .map(this::kind)
                                        .anyMatch(kind -> kind == TypeKind.ARRAY || kind == TypeKind.OTHER);
            case TIME_BUCKET -> !isTimeBucket(signature, arguments);
            case WITH_PLAIN_LITERALS -> !arguments.stream().skip(1).allMatch(Failures::isPlainCount);
            case CAN_FAIL -> true;
        };
    }

    private boolean isTimeBucket(Signature signature, List<Expr> arguments) {
        if (dynamic) {
            return isPlainText(arguments.getFirst());
        }
        boolean unitFirst = arguments.size() == 2 && signature.parameter(0) != Signature.Accepts.TIME;
        TypeKind kind = kind(arguments.get(unitFirst ? 1 : 0));
        if (!unitFirst) {
            return kind.isDated()
                    && arguments.stream().skip(1).allMatch(argument -> isPlainText(argument) || isPlainCount(argument));
        }
        Expr first = arguments.getFirst();
        String unit = first instanceof Expr.Keyword keyword
                ? keyword.word()
                : isPlainText(first) ? ((Expr.Literal) first).text() : "";
        String lowerCase = unit.toLowerCase(Locale.ROOT);
        // A unit that the function lacks for this type raises its error on every row, but only once a row is there.
        boolean truncates = signature.result() == Signature.Result.Derived.TRUNCATED;
        boolean known = TIME_UNITS.contains(lowerCase)
                && !(truncates
                        && Set.of("dow", "isodow", "doy", "isoyear", "epoch").contains(lowerCase));
        return kind.isDated() && (known || (CLOCK_UNITS.contains(lowerCase) && kind != TypeKind.DATE));
    }

    /** The time of day or the date, perhaps cut to the start of a period. */
    private boolean isClock(Expr value) {
        List<Expr> arguments = value instanceof Expr.Call call
                ? call.arguments()
                : value instanceof Expr.Form form ? form.arguments() : List.of(value);
        boolean truncated = arguments.size() == 2 && isPlainText(arguments.getFirst()) && isClock(arguments.getLast());
        return types.of(value).isDated() && (arguments.isEmpty() || truncated);
    }

    private static boolean isShortInterval(Expr value) {
        if (value instanceof Expr.Cast cast && cast.type().name().equals("interval") && isPlainText(cast.operand())) {
            return SHORT_INTERVAL
                    .matcher(((Expr.Literal) cast.operand()).text())
                    .matches();
        }
        Expr amount = value instanceof Expr.Form form && form.template().equals(Forms.INTERVAL)
                ? form.arguments().getFirst()
                : value;
        return amount instanceof Expr.Literal literal
                && Math.abs(literal.whole().orElse(Integer.MAX_VALUE)) < 100_000;
    }

    private boolean areComparable(Expr left, Expr right) {
        if (dynamic) {
            return true;
        }
        if (left instanceof Expr.Literal literal) {
            return suits(literal, kind(right));
        }
        return right instanceof Expr.Literal literal ? suits(literal, kind(left)) : isHarmless(kind(left), kind(right));
    }

    private boolean suits(Expr.Literal literal, TypeKind other) {
        if (literal.kind() == Expr.Literal.Kind.NULL || types.isUntyped(literal)) {
            return other != TypeKind.ARRAY && other != TypeKind.UNKNOWN;
        }
        if (literal.kind() == Expr.Literal.Kind.STRING) {
            return other == TypeKind.TEXT || (other.isDated() && Times.isPointInTime(literal.text()));
        }
        // An exponent could make a decimal too large for a float.
        boolean ordinary = literal.text().length() < 40
                && !literal.text().toLowerCase(Locale.ROOT).contains("e");
        return literal.isNumber()
                ? ordinary && (other.isNumber() || other == TypeKind.BOOLEAN)
                : literal.kind() == Expr.Literal.Kind.BOOLEAN;
    }

    /** Whether values of two kinds meet without a conversion that can fail. A decimal may be too large for a float. */
    private static boolean isHarmless(TypeKind one, TypeKind other) {
        if (one == other) {
            return hasOrder(one);
        }
        return (one.isDated() && other.isDated())
                || (one.isNumber() && other.isNumber() && (one == TypeKind.INTEGER || other == TypeKind.INTEGER));
    }

    private boolean areAlike(List<Expr> values) {
        Expr typed = values.stream()
                .filter(value -> !(value instanceof Expr.Literal))
                .findFirst()
                .orElse(null);
        return typed == null
                || values.stream()
                        .allMatch(value -> areComparable(typed, value)
                                && (dynamic || !kind(value).isDated() || kind(value) == kind(typed)));
    }

    private boolean areOrdered(List<Expr> keys) {
        return dynamic || keys.stream().allMatch(key -> hasOrder(kind(key)));
    }

    private static boolean hasOrder(TypeKind kind) {
        return kind != TypeKind.JSON && kind != TypeKind.ARRAY && kind != TypeKind.OTHER && kind != TypeKind.UNKNOWN;
    }

    private static boolean isPlainCount(@Nullable Expr value) {
        return value == null
                || (value instanceof Expr.Literal literal
                        && literal.whole().orElse(-1) >= 0
                        && literal.whole().orElse(0) <= Integer.MAX_VALUE / 4);
    }

    private static boolean isPlainText(Expr value) {
        return value instanceof Expr.Literal literal
                && literal.kind() == Expr.Literal.Kind.STRING
                && literal.text().length() <= LONGEST_PLAIN_TEXT;
    }

    private TypeKind kind(Expr value) {
        return value instanceof Expr.ColumnRef column
                        && column.field().treatment().isMask()
                ? TypeKind.TEXT
                : types.of(value);
    }
}
