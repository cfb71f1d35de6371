package dev.bridle.app.mcp;

import dev.bridle.app.config.ConfigurationException;
import dev.bridle.app.config.Doors;
import dev.bridle.gateway.Gateway;
import dev.bridle.gateway.Health;
import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.config.JavalinConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import io.javalin.util.JavalinException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The HTTP server: MCP at {@code /mcp}, and {@code /health}. */
public final class HttpDoor implements AutoCloseable {
    public static final String MCP_PATH = "/mcp";
    public static final String HEALTH_PATH = "/health";

    private static final Logger LOG = LoggerFactory.getLogger(HttpDoor.class);

    private final Gateway gateway;
    private final Doors doors;
    private final Departures departures = new Departures();
    private final Javalin server;

    private HttpDoor(Gateway gateway, Doors doors, InetAddress address) {
        this.gateway = gateway;
        this.doors = doors;
        BrowserGuard guard = new BrowserGuard(doors, address.isLoopbackAddress());
        HttpEndpoint mcp = new HttpEndpoint(gateway, departures, guard, doors.maxRequestBytes());
        this.server = Javalin.create(config -> {
            configure(config, address);
            config.routes.post(MCP_PATH, mcp::handle);
            config.routes.get(MCP_PATH, mcp::handle);
            config.routes.delete(MCP_PATH, mcp::handle);
            config.routes.get(HEALTH_PATH, this::health);
            config.routes.exception(Exception.class, HttpDoor::failed);
        });
    }

    /** @throws ConfigurationException if the address cannot be had */
    public static HttpDoor open(Gateway gateway, Doors doors) {
        HttpDoor door;
        try {
            door = new HttpDoor(gateway, doors, InetAddress.getByName(doors.host()));
        } catch (UnknownHostException e) {
            throw new ConfigurationException("cannot listen on " + doors.host() + ": there is no such host");
        }
        try {
            door.server.start();
            return door;
        } catch (JavalinException e) {
            door.close();
            throw new ConfigurationException(
                    "cannot listen on %s:%d: the port is in use or not allowed here; choose another with --port"
                            .formatted(doors.host(), doors.port()));
        }
    }

    public URI endpoint() {
        return doors.withPort(server.port()).address(MCP_PATH);
    }

    private void configure(JavalinConfig config, InetAddress address) {
        config.startup.showJavalinBanner = false;
        config.startup.showOldJavalinVersionWarning = false;
        config.startup.startupWatcherEnabled = false;
        config.concurrency.useVirtualThreads = true;
        config.http.compressionStrategy = CompressionStrategy.NONE;
        config.http.prefer405over404 = true;
        config.jetty.host = address.getHostAddress();
        config.jetty.port = doors.port();
        if (!doors.allowedOrigins().isEmpty()) {
            config.bundledPlugins.enableCors(cors -> cors.addRule(rule -> {
                rule.path = MCP_PATH;
                doors.allowedOrigins().forEach(rule::allowHost);
                rule.exposeHeader("WWW-Authenticate");
            }));
        }
    }

    /** It needs no token, so it names no source. One source that is down must not take the others out of service. */
    private void health(Context http) {
        Health health = gateway.health();
        boolean serving = health.sources().containsValue(true);
        String status = health.isWhole() ? "ok" : serving ? "degraded" : "unavailable";
        http.status(serving ? HttpStatus.OK : HttpStatus.SERVICE_UNAVAILABLE)
                .contentType("application/json")
                .result(Wire.JSON.writeValueAsBytes(Map.of("status", status)));
    }

    private static void failed(Exception failure, Context http) {
        if (failure instanceof IOException) {
            HttpEndpoint.turnAway(http, HttpStatus.BAD_REQUEST, "The request did not arrive whole");
        } else {
            LOG.error("A request failed inside the HTTP layer", failure);
            HttpEndpoint.turnAway(http, HttpStatus.INTERNAL_SERVER_ERROR, "Internal error");
        }
    }

    @Override
    public void close() {
        server.stop();
        departures.close();
    }
}
