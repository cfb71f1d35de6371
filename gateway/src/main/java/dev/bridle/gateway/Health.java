package dev.bridle.gateway;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** @param sources by name, whether each has been reached and its schema read */
public record Health(Map<String, Boolean> sources) {
    public Health {
        sources = Collections.unmodifiableMap(new LinkedHashMap<>(sources));
    }

    public boolean isWhole() {
        return !sources.containsValue(false);
    }
}
