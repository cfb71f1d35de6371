package dev.bridle.gateway.policy;

import com.styra.opa.wasm.OpaPolicy;
import dev.bridle.compiler.schema.Digest;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Runs the Rego policy, built to Wasm, in this JVM.
 *
 * <p>The Wasm is interpreted at first, because compiling it to bytecode takes longer than a short-lived process spends
 * on all its decisions. It is compiled in the background once the interpreter has been busy.
 */
public final class EmbeddedEngine implements PolicyEngine {
    private static final Logger LOG = LoggerFactory.getLogger(EmbeddedEngine.class);
    private static final int DECISIONS_BEFORE_COMPILING = 100;
    private static final int MOST_MEMORY_PAGES = 4096;

    private final byte[] wasm;
    private final String data;
    private final String version;

    // An instance is not thread-safe. One is enough, since decisions are cached.
    private final ReentrantLock lock = new ReentrantLock();
    private CompletableFuture<OpaPolicy> instance;
    private @Nullable CompletableFuture<OpaPolicy> compiled;
    private long decisions;

    /** Returns at once; the first decision waits for the policy to load. */
    public EmbeddedEngine(Rules rules) {
        this.wasm = wasm();
        this.data = PolicyData.of(rules).toString();
        this.version = new Digest().add(wasm).add(data).hex();
        this.instance = load(false);
    }

    static byte[] wasm() {
        try (InputStream resource = EmbeddedEngine.class.getResourceAsStream("policy.wasm")) {
            return Objects.requireNonNull(resource, "policy.wasm").readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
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
            compileWhenBusy();
            return instance.join().evaluate(input);
        } catch (RuntimeException e) {
            // A trap can leave the instance's heap half written.
            instance = load(false);
            compiled = null;
            decisions = 0;
            throw new PolicyUnavailableException("the policy failed to run", e);
        } finally {
            lock.unlock();
        }
    }

    private void compileWhenBusy() {
        if (++decisions == DECISIONS_BEFORE_COMPILING) {
            compiled = load(true);
        }
        if (compiled == null || !compiled.isDone()) {
            return;
        }
        if (compiled.isCompletedExceptionally()) {
            LOG.warn("The policy could not be compiled and stays interpreted", compiled.exceptionNow());
        } else {
            instance = compiled;
        }
        compiled = null;
    }

    private CompletableFuture<OpaPolicy> load(boolean compile) {
        return CompletableFuture.supplyAsync(
                () -> instantiate(wasm, data, compile),
                task -> Thread.ofPlatform().daemon().name("bridle-policy").start(task));
    }

    static OpaPolicy instantiate(byte[] wasm, String data, boolean compile) {
        // The library's own built-ins differ from OPA's, so none is offered: calling one is an error.
        OpaPolicy.Builder builder =
                OpaPolicy.builder().withPolicy(wasm).withDefaultBuiltins(false).withMaxMemory(MOST_MEMORY_PAGES);
        return (compile ? builder : builder.disableCompiler()).build().data(data);
    }
}
