package dev.bridle.app.cli;

import dev.bridle.app.mcp.Product;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** The MCP clients whose configuration {@code connect} can write. */
enum Client {
    CLAUDE(".mcp.json", "mcpServers", "${%s}"),
    CURSOR(".cursor/mcp.json", "mcpServers", "${env:%s}"),
    VSCODE(".vscode/mcp.json", "servers", "${env:%s}");

    static final String TOKEN_VARIABLE = "BRIDLE_TOKEN";

    private final String file;
    private final String serversKey;
    private final String variableSyntax;

    Client(String file, String serversKey, String variableSyntax) {
        this.file = file;
        this.serversKey = serversKey;
        this.variableSyntax = variableSyntax;
    }

    /** Where in a project the client looks. */
    String file() {
        return file;
    }

    /** For a client that starts Bridle itself. Secrets are passed on by name, never by value. */
    String starting(String launcher, List<String> arguments, Set<String> variables) {
        ObjectNode server = server("stdio").put("command", launcher);
        arguments.forEach(server.putArray("args")::add);
        variables.forEach(name -> server.withObjectProperty("env").put(name, variableSyntax.formatted(name)));
        return document(server);
    }

    String calling(URI endpoint) {
        ObjectNode server = server("http").put("url", endpoint.toString());
        server.putObject("headers").put("Authorization", "Bearer " + variableSyntax.formatted(TOKEN_VARIABLE));
        return document(server);
    }

    private static ObjectNode server(String type) {
        return JsonMapper.shared().createObjectNode().put("type", type);
    }

    private String document(ObjectNode server) {
        return JsonMapper.shared()
                .writerWithDefaultPrettyPrinter()
                .writeValueAsString(Map.of(serversKey, Map.of(Product.NAME, server)));
    }
}
