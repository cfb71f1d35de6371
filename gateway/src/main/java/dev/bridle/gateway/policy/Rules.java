package dev.bridle.gateway.policy;

import java.util.List;
import java.util.Map;

/**
 * Who may do what: the data that the Rego policy decides over.
 *
 * @param limits for each role and agent that does not set its own
 */
public record Rules(Map<String, User> users, Map<String, Rights> roles, Map<String, Rights> agents, Limits limits) {
    public Rules {
        users = Map.copyOf(users);
        roles = Map.copyOf(roles);
        agents = Map.copyOf(agents);
        limits = limits.orElse(Limits.DEFAULTS);
    }

    public record User(List<String> roles) {
        public User {
            roles = List.copyOf(roles);
        }
    }
}
