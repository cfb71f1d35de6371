package dev.bridle.app.demo;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The least MCP client that will do: one POST a request, in revision 2025-11-25. */
public record McpCaller(URI endpoint, @Nullable String token) {
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .build();
    private static final int PATIENCE_MILLISECONDS = 30_000;

    /** @param challenge the {@code WWW-Authenticate} header */
    public record Response(int status, @Nullable String challenge, JsonNode body) {}

    /** A tool's reply, parsed from its text block. */
    public JsonNode call(String tool, String argumentsJson) {
        Response response = send(
                "tools/call", "{\"name\":" + JSON.writeValueAsString(tool) + ",\"arguments\":" + argumentsJson + "}");
        JsonNode text = response.body().at("/result/content/0/text");
        if (!text.isString()) {
            throw new IllegalStateException("HTTP " + response.status() + " with no tool result: " + response.body());
        }
        return JSON.readTree(text.asString());
    }

    public JsonNode executeSql(String sql) {
        return call("execute_sql", "{\"sql\":" + JSON.writeValueAsString(sql) + "}");
    }

    public Response send(String method, String paramsJson) {
        String request = "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"" + method + "\",\"params\":" + paramsJson + "}";
        try {
            HttpURLConnection http = open();
            try (OutputStream body = http.getOutputStream()) {
                body.write(request.getBytes(StandardCharsets.UTF_8));
            }
            int status = http.getResponseCode();
            try (InputStream body =
                    status < HttpURLConnection.HTTP_BAD_REQUEST ? http.getInputStream() : http.getErrorStream()) {
                return new Response(
                        status, http.getHeaderField("WWW-Authenticate"), JSON.readTree(body.readAllBytes()));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private HttpURLConnection open() throws IOException {
        HttpURLConnection http = (HttpURLConnection) endpoint.toURL().openConnection(Proxy.NO_PROXY);
        http.setDoOutput(true);
        http.setConnectTimeout(PATIENCE_MILLISECONDS);
        http.setReadTimeout(PATIENCE_MILLISECONDS);
        http.setRequestProperty("Content-Type", "application/json");
        http.setRequestProperty("Accept", "application/json, text/event-stream");
        http.setRequestProperty("MCP-Protocol-Version", "2025-11-25");
        if (token != null) {
            http.setRequestProperty("Authorization", "Bearer " + token);
        }
        return http;
    }
}
