package dev.bridle.gateway.policy;

import com.styra.opa.wasm.OpaPolicy;
import dev.bridle.compiler.schema.Digest;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.ReentrantLock;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Runs the Rego policy, built to Wasm, in this JVM. */
public final class EmbeddedEngine implements PolicyEngine {
    private static final int MOST_MEMORY_PAGES = 4096;

    private final String data;
    private final String version;

    // An instance is not thread-safe. One is enough, since decisions are cached. The lock is fair so that a listing
    // of thousands of tables does not keep other calls waiting.
    private final ReentrantLock lock = new ReentrantLock(true);
    private CompletableFuture<OpaPolicy> instance;

    /** Compiles the Wasm in the background, which takes most of a second; the first decision waits for that. */
    public EmbeddedEngine(Rules rules) {
        CompletableFuture<OpaPolicy> compiling = compile();
        String written = PolicyData.of(rules).toString();
        this.data = written;
        this.version = new Digest().add(wasm()).add(written).hex();
        this.instance = compiling.thenApply(policy -> policy.data(written));
    }

    @Override
    public String version() {
        return version;
    }

    @Override
    public JsonNode evaluate(JsonNode input) {
        JsonNode results = JsonMapper.shared().readTree(run(input.toString()));
        if (results.size() != 1) {
            throw new PolicyUnavailableException("the policy gave no decision");
        }
        return results.path(0).path("result");
    }

    private String run(String input) {
        lock.lock();
        try {
            return instance.join().evaluate(input);
        } catch (RuntimeException e) {
            // A trap can leave the instance's heap half written.
            instance = compile().thenApply(policy -> policy.data(data));
            throw new PolicyUnavailableException("the policy failed to run", e);
        } finally {
            lock.unlock();
        }
    }

    // The library's own built-ins differ from OPA's, so none is offered: calling one is an error.
    private static CompletableFuture<OpaPolicy> compile() {
        return CompletableFuture.supplyAsync(
                () -> OpaPolicy.builder()
                        .withPolicy(wasm())
                        .withDefaultBuiltins(false)
                        .withMaxMemory(MOST_MEMORY_PAGES)
                        .build(),
                task -> Thread.ofPlatform().daemon().name("bridle-policy").start(task));
    }

    static byte[] wasm() {
        try (InputStream resource = EmbeddedEngine.class.getResourceAsStream("policy.wasm")) {
            return Objects.requireNonNull(resource, "policy.wasm").readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
