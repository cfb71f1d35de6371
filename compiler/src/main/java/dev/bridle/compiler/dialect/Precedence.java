package dev.bridle.compiler.dialect;

import dev.bridle.compiler.tree.Operator;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A dialect's operators, from the loosest level to the tightest. */
@SuppressWarnings("EnumOrdinal") // the parser asks at every token, and an array needs no boxing
public final class Precedence {
    private static final int TOKENS = Token.values().length;

    private final int[] infixLevels = new int[TOKENS];
    private final int[] prefixLevels = new int[TOKENS];
    private final Map<Token, Operator> infixOperators = new EnumMap<>(Token.class);
    private final Map<Token, Operator> prefixOperators = new EnumMap<>(Token.class);
    private int level;

    Precedence() {}

    /** How tightly a token binds the operand on its left; 0 if it takes none. */
    public int infixLevel(Token token) {
        return infixLevels[token.ordinal()];
    }

    public int prefixLevel(Token token) {
        return prefixLevels[token.ordinal()];
    }

    /** Absent for the tokens with a grammar rule of their own, such as BETWEEN. */
    public @Nullable Operator infix(Token token) {
        return infixOperators.get(token);
    }

    public @Nullable Operator prefix(Token token) {
        return prefixOperators.get(token);
    }

    /** Starts the next tighter level, with the tokens on it that have a grammar rule of their own. */
    Precedence level(Token... tokens) {
        level++;
        for (Token token : tokens) {
            infixLevels[token.ordinal()] = level;
        }
        return this;
    }

    Precedence with(Token token, Operator operator) {
        boolean isPrefix = operator.family() == Operator.Family.PREFIX;
        (isPrefix ? prefixLevels : infixLevels)[token.ordinal()] = level;
        (isPrefix ? prefixOperators : infixOperators).put(token, operator);
        return this;
    }

    Precedence withEquality() {
        return with(Token.EQUALS, Operator.EQUAL)
                .with(Token.NOT_EQUALS, Operator.NOT_EQUAL)
                .with(Token.BANG_EQUALS, Operator.NOT_EQUAL);
    }

    Precedence withOrdering() {
        return with(Token.LESS, Operator.LESS)
                .with(Token.LESS_EQUALS, Operator.LESS_OR_EQUAL)
                .with(Token.GREATER, Operator.GREATER)
                .with(Token.GREATER_EQUALS, Operator.GREATER_OR_EQUAL);
    }

    Precedence withShifts() {
        return with(Token.SHIFT_LEFT, Operator.SHIFT_LEFT).with(Token.SHIFT_RIGHT, Operator.SHIFT_RIGHT);
    }

    Precedence withJsonArrows() {
        return with(Token.ARROW, Operator.JSON_GET).with(Token.LONG_ARROW, Operator.JSON_GET_TEXT);
    }

    Precedence withSigns() {
        return with(Token.MINUS, Operator.NEGATE).with(Token.PLUS, Operator.PLUS);
    }

    /** Adds the level of sums, and starts that of products. */
    Precedence sumsThenProducts() {
        return level().with(Token.PLUS, Operator.ADD)
                .with(Token.MINUS, Operator.SUBTRACT)
                .level()
                .with(Token.STAR, Operator.MULTIPLY)
                .with(Token.SLASH, Operator.DIVIDE)
                .with(Token.PERCENT, Operator.REMAINDER);
    }
}
