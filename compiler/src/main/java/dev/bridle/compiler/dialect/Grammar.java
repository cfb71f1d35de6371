package dev.bridle.compiler.dialect;

import dev.bridle.compiler.tree.Template;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A dialect's words and operators.
 *
 * @param reservedWords those that are never a bare name, in upper case
 * @param clauseWords those that may be a name, but end the item before them rather than become its alias
 * @param punctuation the symbols, beyond the operators and the usual ones, that the dialect has
 * @param collations their exact spellings, quotes included
 * @param allowedOperators the rare ones, and those that the gateway's operator has added, by symbol
 */
public record Grammar(
        List<String> reservedWords,
        List<String> clauseWords,
        Precedence precedence,
        Set<Token> punctuation,
        List<String> collations,
        Map<String, Template> allowedOperators) {

    static List<String> words(String text) {
        return text.isBlank() ? List.of() : List.of(text.strip().split("\\s+", -1));
    }

    /** Operators of which no pass needs to know more than that they can fail. */
    static Map<String, Template> operators(String symbols) {
        return words(symbols).stream().collect(Collectors.toMap(symbol -> symbol, Grammar::operator));
    }

    static Template operator(String rendered) {
        return Template.of("allowed-operator", "({0} " + rendered + " {1})");
    }

    List<Token> symbols() {
        Set<Token> usual = EnumSet.of(Token.OPEN, Token.CLOSE, Token.COMMA, Token.DOT, Token.SEMICOLON);
        return Arrays.stream(Token.values())
                .filter(token -> !token.isKeyword() && !token.spelling().isEmpty())
                .filter(token -> usual.contains(token)
                        || punctuation.contains(token)
                        || precedence.infixLevel(token) + precedence.prefixLevel(token) > 0)
                .toList();
    }
}
