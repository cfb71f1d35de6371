package dev.bridle.bench.corpus;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.util.List;

/**
 * Which rows may stand at each place of a result. The engine sorts the whole result twice, breaking ties upwards and
 * then downwards. Wherever the query's own sort keys change, both have given the same rows so far; between two such
 * places, any order is right.
 */
final class Ties {
    private Ties() {}

    /** Whether {@code rows} can stand from place {@code offset} on. Their number is for the caller to check. */
    static boolean allow(
            List<List<String>> upwards, List<List<String>> downwards, int offset, List<List<String>> rows) {
        if (upwards.size() != downwards.size() || offset + rows.size() > upwards.size()) {
            return false;
        }
        Multiset<List<String>> tied = HashMultiset.create();
        Multiset<List<String>> tiedDownwards = HashMultiset.create();
        int start = 0;
        for (int place = 0; place < upwards.size() && start < offset + rows.size(); place++) {
            tied.add(upwards.get(place));
            tiedDownwards.add(downwards.get(place));
            if (tied.equals(tiedDownwards)) {
                int from = Math.clamp(start - offset, 0, rows.size());
                int to = Math.clamp(place + 1 - offset, 0, rows.size());
                if (!rows.subList(from, to).stream().allMatch(tied::remove)) {
                    return false;
                }
                tied.clear();
                tiedDownwards.clear();
                start = place + 1;
            }
        }
        return start >= offset + rows.size();
    }
}
