package dev.bridle.compiler.dialect;

import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A dialect's words and symbols, arranged so that the lexer finds one without making a string. A word is looked up by
 * a key of five bits a character, which spells out any word of up to twelve.
 */
public final class Vocabulary {
    private static final int BITS_A_CHARACTER = 5;
    private static final int LONGEST_SPELT_OUT = 12;
    private static final int UNDERSCORE = 27;
    private static final int IN_NO_KEYWORD = 28;
    private static final byte[] CODES = codes();

    private static final int SLOT_BITS = 10;
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    private final long[] keys = new long[1 << SLOT_BITS];
    private final Entry[] words = new Entry[1 << SLOT_BITS];
    private final Entry[][] symbolsByFirstCharacter = new Entry[CODES.length][0];
    private final EnumSet<Token> names = EnumSet.of(Token.WORD, Token.QUOTED_NAME);
    private final EnumSet<Token> bareAliases;

    public record Entry(String spelling, Token token) {}

    Vocabulary(Grammar grammar) {
        Map<String, Token> all = new HashMap<>();
        for (Token token : Token.values()) {
            if (token.isKeyword()) {
                all.put(token.spelling(), token);
                names.add(token);
            }
        }
        grammar.reservedWords().forEach(word -> names.remove(all.computeIfAbsent(word, _ -> Token.RESERVED)));
        all.forEach(this::addWord);
        bareAliases = EnumSet.copyOf(names);
        grammar.clauseWords().forEach(word -> bareAliases.remove(Token.valueOf(word)));

        grammar.symbols().forEach(token -> addSymbol(token.spelling(), token));
        grammar.allowedOperators().keySet().forEach(symbol -> addSymbol(symbol, Token.ALLOWED_OPERATOR));
    }

    /** A character's part of a key, the same in either case; 0 for one that cannot stand in a word. */
    public static int code(char character) {
        if (character < CODES.length) {
            return CODES[character];
        }
        return character == '\uFEFF' || Character.isSpaceChar(character) ? 0 : IN_NO_KEYWORD;
    }

    public static long extend(long key, int code) {
        return key << BITS_A_CHARACTER | code;
    }

    public Token word(String text, int start, int end, long extended) {
        long key = finished(extended, end - start);
        for (int slot = slot(key); keys[slot] != 0; slot = next(slot)) {
            if (keys[slot] == key && (key > 0 || isSpelt(words[slot], text, start, end))) {
                return words[slot].token();
            }
        }
        return Token.WORD;
    }

    /** The longest symbol that starts at {@code start}. */
    public @Nullable Entry symbol(String text, int start, int limit) {
        for (Entry entry : symbolsByFirstCharacter[text.charAt(start)]) {
            int end = start + entry.spelling().length();
            if (end == start + 1 || (end <= limit && isSpelt(entry, text, start, end))) {
                return entry;
            }
        }
        return null;
    }

    public boolean isName(Token token) {
        return token == Token.WORD || names.contains(token);
    }

    /** Whether the text is a name as it stands, without quotes. */
    public boolean isBareName(String text) {
        return text.matches("[A-Za-z_]\\w*") && isName(word(text, 0, text.length(), key(text)));
    }

    /** Whether the token is an alias even without AS before it. */
    public boolean isBareAlias(Token token) {
        return bareAliases.contains(token);
    }

    private static boolean isSpelt(Entry entry, String text, int start, int end) {
        String spelling = entry.spelling();
        for (int i = 0; i < spelling.length() && start + i < end; i++) {
            char character = text.charAt(start + i);
            if ((character >= 'a' && character <= 'z' ? character - 'a' + 'A' : character) != spelling.charAt(i)) {
                return false;
            }
        }
        return spelling.length() == end - start;
    }

    private static long key(String word) {
        long key = 0;
        for (int i = 0; i < word.length(); i++) {
            key = extend(key, code(word.charAt(i)));
        }
        return key;
    }

    /** Negative for a word too long to be spelt out. */
    private static long finished(long key, int length) {
        return length > LONGEST_SPELT_OUT ? key | Long.MIN_VALUE : key;
    }

    private static int slot(long key) {
        return (int) ((key * GOLDEN_RATIO) >>> (Long.SIZE - SLOT_BITS));
    }

    private int next(int slot) {
        return (slot + 1) & (keys.length - 1);
    }

    private void addWord(String spelling, Token token) {
        long key = finished(key(spelling), spelling.length());
        int slot = slot(key);
        while (keys[slot] != 0) {
            slot = next(slot);
        }
        keys[slot] = key;
        words[slot] = new Entry(spelling, token);
    }

    private void addSymbol(String spelling, Token token) {
        char first = spelling.charAt(0);
        symbolsByFirstCharacter[first] = Stream.concat(
                        Arrays.stream(symbolsByFirstCharacter[first]), Stream.of(new Entry(spelling, token)))
                .sorted(Comparator.comparingInt(entry -> -entry.spelling().length()))
                .toArray(Entry[]::new);
    }

    private static byte[] codes() {
        byte[] codes = new byte[128];
        for (byte letter = 0; letter < 26; letter++) {
            codes['a' + letter] = (byte) (letter + 1);
            codes['A' + letter] = (byte) (letter + 1);
        }
        codes['_'] = UNDERSCORE;
        "0123456789$".chars().forEach(character -> codes[character] = IN_NO_KEYWORD);
        return codes;
    }
}
