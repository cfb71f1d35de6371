package dev.bridle.gateway.audit;

/** An audit record's number and the first 16 hex digits of its hash. */
public record Receipt(long number, String hashPrefix) {
    static Receipt of(long number, String hash) {
        return new Receipt(number, hash.substring(0, Math.min(16, hash.length())));
    }

    @Override
    public String toString() {
        return number + ":" + hashPrefix;
    }
}
