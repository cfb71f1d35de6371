package dev.bridle.gateway.tool;

/**
 * A tool as clients list it.
 *
 * @param inputSchema plain JSON Schema, as compact JSON text
 * @param readOnly whether it changes nothing, which also makes it idempotent and not destructive
 */
public record ToolDefinition(String name, String description, String inputSchema, boolean readOnly) {}
