package dev.bridle.gateway;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * What answered when it was asked.
 *
 * @param state whether the store did; without it no call is recorded, and so none is answered
 * @param sources by name, whether each is served and its database answered
 */
public record Health(boolean state, Map<String, Boolean> sources) {
    public Health {
        sources = Collections.unmodifiableMap(new LinkedHashMap<>(sources));
    }

    public boolean isServing() {
        return state && sources.containsValue(true);
    }

    public boolean isWhole() {
        return state && !sources.containsValue(false);
    }
}
