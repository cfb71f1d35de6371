package dev.bridle.gateway.policy;

import dev.bridle.compiler.access.Treatment;
import dev.bridle.compiler.diagnostic.Spelling;
import dev.bridle.gateway.catalog.AutoTags;
import dev.bridle.gateway.policy.InvalidRulesException.Problem;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Finds misspelt tags where they would open a column. A tag without a rule is denied, so that takes a glob: under
 * {@code {"*": allow, PII.Drect: deny}} the direct identifiers are shown.
 */
public final class TagCheck {

    private record TagRule(List<String> path, String key, Treatment treatment, Map<String, Treatment> siblings) {
        /** A glob beside this rule that treats the tag more openly than this rule would. */
        Optional<String> opener(String tag) {
            return new TreeSet<>(siblings.keySet())
                    .stream()
                            .filter(glob -> Globs.isGlob(glob) && Globs.matchesInAnyCase(glob, tag))
                            .filter(glob -> isStricterThan(siblings.getOrDefault(glob, Treatment.DENY)))
                            .findFirst();
        }

        private boolean isStricterThan(Treatment other) {
            return treatment.compareTo(other) > 0;
        }
    }

    private final Set<String> tags = new TreeSet<>(AutoTags.ALL);
    private final List<TagRule> rules = new ArrayList<>();

    /** @param configuredTags those that the configuration gives to columns */
    public TagCheck(Rules all, Collection<String> configuredTags) {
        tags.addAll(configuredTags);
        for (Holder holder : Holder.allOf(all)) {
            add(holder.rights().tagRules(), holder.section(), holder.name());
            new TreeMap<>(holder.rights().purposes())
                    .forEach((purpose, own) -> add(own, holder.section(), holder.name(), "purposes", purpose));
        }
    }

    private void add(Map<String, Treatment> siblings, String... owner) {
        new TreeMap<>(siblings).forEach((key, treatment) -> {
            List<String> path =
                    Stream.concat(Stream.of(owner), Stream.of("tag_rules", key)).toList();
            rules.add(new TagRule(path, key, treatment, siblings));
        });
    }

    /** The restrictions that restrict nothing. */
    public List<Problem> problems() {
        return rules.stream()
                .filter(rule -> tags.stream().noneMatch(tag -> Globs.matchesInAnyCase(rule.key(), tag)))
                .flatMap(rule -> unused(rule).stream())
                .toList();
    }

    /** The columns' tags that no rule names, and that a restriction narrowly misses. They may be meant. */
    public List<Problem> doubts() {
        return tags.stream()
                .filter(tag -> !AutoTags.ALL.contains(tag))
                .filter(tag -> rules.stream().noneMatch(rule -> rule.key().equalsIgnoreCase(tag)))
                .flatMap(tag -> rules.stream().flatMap(rule -> nearMiss(rule, tag).stream()))
                .toList();
    }

    private Optional<Problem> unused(TagRule rule) {
        String wayOut = Spelling.nearest(rule.key(), tags)
                .map(nearest -> "did you mean `" + nearest + "`?")
                .orElse("tag a column with it, or remove the rule");
        return tags.stream()
                .flatMap(tag -> rule.opener(tag).stream())
                .findFirst()
                .map(glob -> new Problem(
                        rule.path(),
                        "no column has the tag `%s`, so `%s` would open what this rule is for; %s"
                                .formatted(rule.key(), glob, wayOut)));
    }

    private static Optional<Problem> nearMiss(TagRule rule, String tag) {
        if (Globs.isGlob(rule.key())
                || Spelling.nearest(tag, List.of(rule.key())).isEmpty()) {
            return Optional.empty();
        }
        return rule.opener(tag)
                .map(glob -> new Problem(
                        rule.path(),
                        "the columns tagged `%s` fall under `%s`, not this rule; check that tag's spelling"
                                .formatted(tag, glob)));
    }
}
