package dev.bridle.compiler.syntax;

import dev.bridle.compiler.dialect.Dialect;
import dev.bridle.compiler.dialect.Fact;
import dev.bridle.compiler.dialect.Token;
import java.util.HexFormat;

/** Finds the end of a number. */
final class Numbers {
    private Numbers() {}

    static Token skip(Scanner in, Dialect dialect) {
        if (in.peek(0) == '0' && in.peek(1) == 'x' && HexFormat.isHexDigit(in.peek(2))) {
            in.position += 2;
            while (HexFormat.isHexDigit(in.peek(0))) {
                in.position++;
            }
            return Token.HEX_NUMBER;
        }
        boolean separators = dialect.has(Fact.DIGIT_SEPARATORS);
        Token kind = Token.INTEGER;
        skipDigits(in, separators);
        if (in.peek(0) == '.') {
            in.position++;
            skipDigits(in, separators);
            kind = Token.DECIMAL;
        }
        int signLength = in.peek(1) == '+' || in.peek(1) == '-' ? 1 : 0;
        if ((in.peek(0) == 'e' || in.peek(0) == 'E') && Scanner.isDigit(in.peek(1 + signLength))) {
            in.position += 1 + signLength;
            skipDigits(in, separators);
            kind = Token.DECIMAL;
        }
        return kind;
    }

    private static void skipDigits(Scanner in, boolean separators) {
        while (Scanner.isDigit(in.peek(0))) {
            in.position += separators && in.peek(1) == '_' && Scanner.isDigit(in.peek(2)) ? 2 : 1;
        }
    }
}
