package dev.bridle.gateway.policy;

import dev.bridle.gateway.identity.Caller;
import dev.bridle.gateway.policy.Limits.CrossJoin;
import dev.bridle.gateway.policy.Limits.MissingLimit;
import dev.bridle.gateway.policy.Limits.NullGuard;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The bounds on one pair's calls: the stricter of its agent's and its user's, where a user has the loosest of their
 * roles'. The row cap is not here, since the policy decides it table by table.
 *
 */
public record PairLimits(
        Duration timeout,
        long maxResultBytes,
        int maxComplexity,
        MissingLimit missingLimit,
        CrossJoin crossJoin,
        NullGuard nullGuard) {

    public static PairLimits of(Rules rules, Caller caller) {
        Rules.User user = rules.users().get(caller.user());
        List<String> roles = user == null ? List.of() : user.roles();
        PairLimits ofUser = roles.stream()
                .map(role -> of(rules.roles().get(role), rules))
                .reduce((one, other) -> one.merge(other, false))
                .orElseGet(() -> of(null, rules));
        return ofUser.merge(of(rules.agents().get(caller.agent()), rules), true);
    }

    private static PairLimits of(@Nullable Rights rights, Rules rules) {
        Limits limits = rights == null ? rules.limits() : rights.limits().orElse(rules.limits());
        return new PairLimits(
                Objects.requireNonNull(limits.timeout()),
                Objects.requireNonNull(limits.maxResultBytes()),
                Objects.requireNonNull(limits.maxComplexity()),
                Objects.requireNonNull(limits.missingLimit()),
                Objects.requireNonNull(limits.crossJoin()),
                Objects.requireNonNull(limits.nullGuard()));
    }

    // A smaller amount is stricter, and so is a later constant of a guard.
    private PairLimits merge(PairLimits other, boolean stricter) {
        return new PairLimits(
                pick(timeout, other.timeout, stricter),
                pick(maxResultBytes, other.maxResultBytes, stricter),
                pick(maxComplexity, other.maxComplexity, stricter),
                pick(missingLimit, other.missingLimit, !stricter),
                pick(crossJoin, other.crossJoin, !stricter),
                pick(nullGuard, other.nullGuard, !stricter));
    }

    private static <T extends Comparable<T>> T pick(T one, T other, boolean smaller) {
        return (one.compareTo(other) < 0) == smaller ? one : other;
    }
}
