package dev.bridle.gateway.identity;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jose.crypto.MACVerifier;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import java.text.ParseException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Date;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Issues and checks the JWTs that this gateway signs: {@code sub} is the user and {@code act.sub} the agent. */
public final class Tokens {
    private static final JWSAlgorithm ALGORITHM = JWSAlgorithm.HS256;
    private static final int LONGEST_TOKEN = 8192;
    private static final int REMEMBERED_TOKENS = 10_000;

    /** Who signs the tokens, and whom they are for. */
    public record Names(String issuer, String audience) {
        public static final Names DEFAULT = new Names("bridle", "bridle");
    }

    private record Signed(Caller caller, Instant notBefore, Instant expiry) {
        boolean isValidAt(Instant now) {
            return !now.isBefore(notBefore) && now.isBefore(expiry);
        }
    }

    private final MACSigner signer;
    private final MACVerifier verifier;
    private final Names names;
    private final InstantSource clock;
    private final Cache<String, Signed> checked = Caffeine.newBuilder()
            .maximumSize(REMEMBERED_TOKENS)
            .executor(Runnable::run)
            .build();

    /** @param key at least 32 secret bytes */
    public Tokens(byte[] key, Names names, InstantSource clock) {
        try {
            this.signer = new MACSigner(key.clone());
            this.verifier = new MACVerifier(key.clone());
        } catch (JOSEException e) {
            throw new IllegalArgumentException("a signing key needs at least 32 bytes", e);
        }
        this.names = names;
        this.clock = clock;
    }

    /** A signed token for the pair that expires after {@code lifetime}. */
    public String issue(Caller caller, Duration lifetime) {
        Instant now = clock.instant();
        JWTClaimsSet claims = new JWTClaimsSet.Builder()
                .issuer(names.issuer())
                .audience(names.audience())
                .subject(caller.user())
                .claim("act", Map.of("sub", caller.agent()))
                .claim("purpose", caller.purpose())
                .issueTime(Date.from(now))
                .expirationTime(Date.from(now.plus(lifetime)))
                .build();
        SignedJWT token = new SignedJWT(
                new JWSHeader.Builder(ALGORITHM).type(JOSEObjectType.JWT).build(), claims);
        try {
            token.sign(signer);
        } catch (JOSEException e) {
            throw new IllegalStateException("every JDK has HMAC-SHA256", e);
        }
        return token.serialize();
    }

    /** The pair that a token names, or nothing if the token fails any check. */
    public Optional<Caller> validate(String token) {
        if (token.length() > LONGEST_TOKEN) {
            return Optional.empty();
        }
        Signed signed = checked.getIfPresent(token);
        if (signed == null) {
            signed = check(token);
            if (signed == null) {
                return Optional.empty();
            }
            checked.put(token, signed);
        }
        // The time is checked on every use, so a remembered token never outlives its expiry.
        return signed.isValidAt(clock.instant()) ? Optional.of(signed.caller()) : Optional.empty();
    }

    private @Nullable Signed check(String token) {
        try {
            SignedJWT jwt = SignedJWT.parse(token);
            if (!ALGORITHM.equals(jwt.getHeader().getAlgorithm()) || !jwt.verify(verifier)) {
                return null;
            }
            return read(jwt.getJWTClaimsSet());
        } catch (ParseException | JOSEException | RuntimeException e) {
            // Nimbus throws unchecked exceptions too for some malformed headers.
            return null;
        }
    }

    private @Nullable Signed read(JWTClaimsSet claims) throws ParseException {
        String user = claims.getSubject();
        Map<String, Object> actor = claims.getJSONObjectClaim("act");
        Date expiry = claims.getExpirationTime();
        Date notBefore = claims.getNotBeforeTime();
        boolean ours = names.issuer().equals(claims.getIssuer())
                && claims.getAudience().contains(names.audience());
        if (!ours || user == null || expiry == null || actor == null || !(actor.get("sub") instanceof String agent)) {
            return null;
        }
        return new Signed(
                new Caller(user, agent, claims.getStringClaim("purpose")),
                notBefore == null ? Instant.MIN : notBefore.toInstant(),
                expiry.toInstant());
    }
}
