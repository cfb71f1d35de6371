package dev.bridle.gateway.tool;

import dev.bridle.compiler.diagnostic.Code;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Lets whoever started the gateway add to a violation's hint the setting that would lift it. */
@FunctionalInterface
public interface Loosening {
    Loosening NONE = (code, column) -> Optional.empty();

    /**
     * Words to append to the hint, such as {@code restart with --unmask customers.email}.
     *
     * @param column {@code table.column} when the violation is about a denied or masked column
     */
    Optional<String> wayOut(Code code, @Nullable String column);
}
