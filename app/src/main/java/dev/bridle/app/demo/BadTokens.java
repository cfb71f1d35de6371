package dev.bridle.app.demo;

import dev.bridle.gateway.identity.Caller;
import dev.bridle.gateway.identity.Tokens;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Map;

/** Credentials that the gateway must turn away. */
final class BadTokens {
    private static final Duration HOUR = Duration.ofHours(1);

    private BadTokens() {}

    /** Each differs in one way from a token that is accepted. */
    static Map<String, String> of(Caller caller, byte[] signingKey) {
        InstantSource now = InstantSource.system();
        Tokens.Names names = Tokens.Names.DEFAULT;
        byte[] otherKey = signingKey.clone();
        otherKey[0] ^= 1;
        String claims = new Tokens(signingKey, names, now).issue(caller, HOUR).split("\\.", -1)[1];
        String noAlgorithm = Base64.getUrlEncoder()
                .withoutPadding()
                .encodeToString("{\"alg\":\"none\"}".getBytes(StandardCharsets.UTF_8));

        Map<String, String> tokens = new LinkedHashMap<>();
        tokens.put("a forged token", new Tokens(otherKey, names, now).issue(caller, HOUR));
        tokens.put("an unsigned token", noAlgorithm + "." + claims + ".");
        tokens.put(
                "an expired token",
                new Tokens(signingKey, names, InstantSource.offset(now, Duration.ofDays(-1))).issue(caller, HOUR));
        tokens.put(
                "a token for another audience",
                new Tokens(signingKey, new Tokens.Names(names.issuer(), "elsewhere"), now).issue(caller, HOUR));
        return tokens;
    }
}
