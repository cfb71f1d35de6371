package dev.bridle.app.mcp;

import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.jackson3.JacksonMcpJsonMapper;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCResponse;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.json.JsonMapper;

/** JSON-RPC as bytes. */
final class Wire {
    /** A number in an argument keeps every digit on its way to the gateway. */
    static final JsonMapper JSON = JsonMapper.builder()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .build();

    static final McpJsonMapper SDK_JSON = new JacksonMcpJsonMapper(JSON);

    private static final TypeReference<Map<String, Object>> OBJECT = new TypeReference<>() {};

    private Wire() {}

    static Map<String, Object> readObject(String json) {
        return JSON.readValue(json, OBJECT);
    }

    static JSONRPCResponse error(@Nullable Object id, int code, String message) {
        return JSONRPCResponse.error(id, new JSONRPCResponse.JSONRPCError(code, message));
    }

    /** A member of what may or may not be a JSON object. */
    static @Nullable Object member(@Nullable Object json, String name) {
        return json instanceof Map<?, ?> object ? object.get(name) : null;
    }
}
