package dev.bridle.app.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.app.Programs;
import dev.bridle.app.RunningShop;
import dev.bridle.app.demo.Tour;
import dev.bridle.testkit.TestEngine;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.client.transport.ServerParameters;
import io.modelcontextprotocol.client.transport.StdioClientTransport;
import io.modelcontextprotocol.modern.client.transport.HttpClientMcpTransport;
import io.modelcontextprotocol.modern.client.transport.McpHttpRequestCustomizer;
import io.modelcontextprotocol.modern.client.transport.StdioMcpClientTransport;
import io.modelcontextprotocol.spec.McpClientTransport;
import io.modelcontextprotocol.spec.McpSchema;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Each client lists the support pair's tools, runs a query, and calls a tool that is hidden from it. */
class OfficialClientsTest {
    private static final Map<String, Object> QUERY = Map.of("sql", "SELECT name FROM products WHERE id = 1");
    private static final Map<String, Object> HIDDEN = Map.of("table", "products");
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private static RunningShop shop;

    @BeforeAll
    static void start(@TempDir Path folder) throws Exception {
        shop = RunningShop.start(TestEngine.SQLITE, folder, "");
    }

    @AfterAll
    static void stop() {
        shop.close();
    }

    @ParameterizedTest
    @CsvSource({"classic,http", "classic,stdio", "modern,http", "modern,stdio"})
    void typeScript(String era, String transport) throws Exception {
        List<String> arguments = new ArrayList<>(List.of(era, transport));
        arguments.addAll(
                transport.equals("http") ? List.of(shop.door().endpoint().toString()) : stdioCommand());
        JsonNode seen =
                Programs.node("client.mjs", shop.token(Tour.SUPPORT), arguments).json();
        check(
                seen.path("tools").valueStream().map(JsonNode::asString).toList(),
                seen.path("answered"),
                seen.path("refused"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"2025-03-26", "2025-06-18", "2025-11-25"})
    void classicJavaOverHttp(String revision) {
        McpClientTransport transport = HttpClientStreamableHttpTransport.builder(
                        shop.door().endpoint().toString())
                .supportedProtocolVersions(List.of(revision))
                .httpRequestCustomizer(
                        (request, _, _, _, _) -> request.header("Authorization", "Bearer " + shop.token(Tour.SUPPORT)))
                .build();
        assertThat(useClassic(transport)).isEqualTo(revision);
    }

    @Test
    void classicJavaOverStdio() {
        assertThat(useClassic(new StdioClientTransport(stdioServer(), Wire.SDK_JSON)))
                .isIn(ClassicAdapter.REVISIONS);
    }

    @Test
    void modernJavaOverHttp() {
        useModern(HttpClientMcpTransport.builder(shop.door().endpoint())
                .requestCustomizer(McpHttpRequestCustomizer.fromSync(
                        (_, headers, _) -> headers.set("Authorization", "Bearer " + shop.token(Tour.SUPPORT))))
                .build());
    }

    @Test
    void modernJavaOverStdio() {
        try (StdioMcpClientTransport transport =
                StdioMcpClientTransport.builder(stdioServer()).start()) {
            useModern(transport);
        }
    }

    private static String useClassic(McpClientTransport transport) {
        try (McpSyncClient client = McpClient.sync(transport)
                .initializationTimeout(PATIENCE)
                .requestTimeout(PATIENCE)
                .build()) {
            String revision = client.initialize().protocolVersion();
            check(
                    client.listTools().tools().stream()
                            .map(McpSchema.Tool::name)
                            .toList(),
                    client.callTool(McpSchema.CallToolRequest.builder("execute_sql")
                            .arguments(QUERY)
                            .build()),
                    client.callTool(McpSchema.CallToolRequest.builder("aggregate")
                            .arguments(HIDDEN)
                            .build()));
            return revision;
        }
    }

    private static void useModern(io.modelcontextprotocol.modern.client.transport.McpClientTransport transport) {
        var client = io.modelcontextprotocol.modern.client.McpClient.sync(transport)
                .clientInfo(io.modelcontextprotocol.modern.McpSchema.Implementation.builder("bridle-test", "1")
                        .build())
                .roundTimeout(PATIENCE)
                .build();
        var unlisted = io.modelcontextprotocol.modern.McpSchema.Tool.builder("aggregate", Map.of("type", "object"))
                .build();
        assertThat(client.discover().supportedVersions()).contains("2026-07-28");
        check(
                client.tools().list().tools().stream().map(tool -> tool.name()).toList(),
                client.tool("execute_sql").arguments(QUERY).call(),
                client.tool(unlisted).arguments(HIDDEN).call());
    }

    private static void check(List<String> tools, Object answeredResult, Object refusedResult) {
        JsonNode answered = Wire.JSON.valueToTree(answeredResult);
        JsonNode refused = Wire.JSON.valueToTree(refusedResult);
        assertThat(tools).containsExactlyInAnyOrder("list_tables", "describe_table", "query_rows", "execute_sql");
        assertThat(answered.path("content").size()).isOne();
        assertThat(answered.at("/content/0/text").asString()).contains("\"rows\":[[\"Kettle\"]]");
        assertThat(answered.path("isError").asBoolean()).isFalse();
        assertThat(refused.at("/content/0/text").asString()).contains("tool_denied_for_agent");
        assertThat(refused.path("isError").asBoolean()).isTrue();
    }

    private static List<String> stdioCommand() {
        return Programs.bridleProcess(
                "serve",
                "--stdio",
                "--config",
                shop.file().toString(),
                "--user",
                "u-support",
                "--agent",
                "support-agent");
    }

    private static ServerParameters stdioServer() {
        List<String> command = stdioCommand();
        return ServerParameters.builder(command.getFirst())
                .args(command.subList(1, command.size()))
                .build();
    }
}
