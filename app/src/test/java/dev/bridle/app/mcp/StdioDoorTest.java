package dev.bridle.app.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.app.RunningShop;
import dev.bridle.app.demo.Tour;
import dev.bridle.testkit.TestEngine;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class StdioDoorTest {
    private static final String PING = "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"ping\"}";

    private static RunningShop shop;

    @BeforeAll
    static void start(@TempDir Path folder) throws Exception {
        shop = RunningShop.start(TestEngine.SQLITE, folder, "");
    }

    @AfterAll
    static void stop() {
        shop.close();
    }

    @Test
    void everyPipedCallIsAnsweredBeforeTheEnd() throws IOException {
        String calls = IntStream.rangeClosed(1, 200)
                .mapToObj(id -> """
                        {"jsonrpc":"2.0","id":%d,"method":"tools/call","params":{"name":"execute_sql","arguments":{"sql":"SELECT id, 'é' FROM orders WHERE id = %d"}}}""".formatted(id, id))
                .collect(Collectors.joining("\r\n"));
        assertThat(serve(calls))
                .hasSize(200)
                .allSatisfy(response -> assertThat(
                                response.at("/result/content/0/text").asString())
                        .contains("\"rows\":[[" + response.path("id") + ",\"é\"]]"));
    }

    @Test
    void aBadLineGetsAnErrorAndTheNextIsServed() throws IOException {
        List<JsonNode> responses = serve("not json\n\r\n" + "x".repeat(5000) + "\n" + PING + "\n");
        assertThat(responses).hasSize(3);
        assertThat(responses.get(0).at("/error/code").asInt()).isEqualTo(-32700);
        assertThat(responses.get(1).at("/error/message").asString()).contains("larger than 1000 bytes");
        assertThat(responses.get(2).path("result")).hasToString("{}");
    }

    private static List<JsonNode> serve(String input) throws IOException {
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        new StdioDoor(shop.gateway(), Tour.FINANCE, 1000, output)
                .serve(new ByteArrayInputStream(input.getBytes(StandardCharsets.UTF_8)));
        return output.toString(StandardCharsets.UTF_8)
                .lines()
                .map(JsonMapper.shared()::readTree)
                .toList();
    }
}
