package dev.bridle.compiler.dialect;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A dialect's words and symbols, arranged so that the lexer finds one without making a string. */
public final class Vocabulary {
    private static final int SLOTS = 2048;
    private static final int LOWER_CASE_BIT = 0x20;
    private static final Pattern BARE_WORD = Pattern.compile("[A-Za-z_]\\w*");

    private final @Nullable Entry[] words = new Entry[SLOTS];
    private final List<List<Entry>> symbolsByFirstCharacter = new ArrayList<>();
    private final Set<Token> reserved = EnumSet.of(Token.RESERVED);
    private final Set<Token> neverBareAliases = EnumSet.noneOf(Token.class);

    public record Entry(String spelling, Token token) {}

    Vocabulary(Grammar grammar) {
        Map<String, Token> all = new HashMap<>();
        for (Token token : Token.values()) {
            if (token.isKeyword()) {
                all.put(token.spelling(), token);
            }
        }
        for (String word : grammar.reservedWords()) {
            reserved.add(all.computeIfAbsent(word, _ -> Token.RESERVED));
        }
        grammar.clauseWords().forEach(word -> neverBareAliases.add(Token.valueOf(word)));
        all.forEach(this::addWord);

        for (int character = 0; character < 128; character++) {
            symbolsByFirstCharacter.add(new ArrayList<>());
        }
        grammar.symbols().forEach(token -> addSymbol(token.spelling(), token));
        grammar.allowedOperators().keySet().forEach(symbol -> addSymbol(symbol, Token.ALLOWED_OPERATOR));
    }

    /** Extends the hash of a word by one character, whatever its case. */
    public static int hash(int soFar, char character) {
        return soFar * 31 + (character | LOWER_CASE_BIT);
    }

    public Token word(char[] text, int start, int end, int hash) {
        for (int slot = hash & (SLOTS - 1); ; slot = (slot + 1) & (SLOTS - 1)) {
            Entry entry = words[slot];
            if (entry == null) {
                return Token.WORD;
            }
            if (entry.spelling().length() == end - start && spells(entry.spelling(), text, start)) {
                return entry.token();
            }
        }
    }

    /** The longest symbol that starts at {@code start}. */
    public @Nullable Entry symbol(char[] text, int start, int limit) {
        for (Entry entry : symbolsByFirstCharacter.get(text[start])) {
            if (start + entry.spelling().length() <= limit && spells(entry.spelling(), text, start)) {
                return entry;
            }
        }
        return null;
    }

    public boolean isName(Token token) {
        return token == Token.WORD || token == Token.QUOTED_NAME || (token.isKeyword() && !reserved.contains(token));
    }

    /** Whether the text is a name as it stands, without quotes. */
    public boolean isBareName(String text) {
        return BARE_WORD.matcher(text).matches() && isName(word(text.toCharArray(), 0, text.length(), hash(text)));
    }

    /** Whether the token is an alias even without AS before it. */
    public boolean isBareAlias(Token token) {
        return isName(token) && !neverBareAliases.contains(token);
    }

    private static boolean spells(String upperCase, char[] text, int start) {
        for (int i = 0; i < upperCase.length(); i++) {
            char character = text[start + i];
            int upper = character >= 'a' && character <= 'z' ? character - LOWER_CASE_BIT : character;
            if (upper != upperCase.charAt(i)) {
                return false;
            }
        }
        return true;
    }

    private static int hash(String word) {
        int hash = 0;
        for (int i = 0; i < word.length(); i++) {
            hash = hash(hash, word.charAt(i));
        }
        return hash;
    }

    private void addWord(String spelling, Token token) {
        int slot = hash(spelling) & (SLOTS - 1);
        while (words[slot] != null) {
            slot = (slot + 1) & (SLOTS - 1);
        }
        words[slot] = new Entry(spelling, token);
    }

    private void addSymbol(String spelling, Token token) {
        List<Entry> candidates = symbolsByFirstCharacter.get(spelling.charAt(0));
        candidates.add(new Entry(spelling, token));
        candidates.sort(Comparator.comparingInt(entry -> -entry.spelling().length()));
    }
}
