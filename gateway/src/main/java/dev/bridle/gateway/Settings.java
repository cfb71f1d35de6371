package dev.bridle.gateway;

import dev.bridle.gateway.identity.Tokens;
import dev.bridle.gateway.policy.Rules;
import dev.bridle.gateway.tool.Loosening;
import java.util.List;

/** What a gateway is opened with. */
public record Settings(List<SourceSettings> sources, Rules rules, Tokens.Names tokenNames, Loosening loosening) {
    public Settings {
        sources = List.copyOf(sources);
    }

    public Settings(List<SourceSettings> sources, Rules rules) {
        this(sources, rules, Tokens.Names.DEFAULT, Loosening.NONE);
    }
}
