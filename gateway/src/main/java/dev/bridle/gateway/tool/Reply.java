package dev.bridle.gateway.tool;

/**
 * What a call returns.
 *
 * @param json one compact JSON object
 * @param isError whether the call was refused or failed
 */
public record Reply(String json, boolean isError) {}
