package dev.bridle.app.cli;

import dev.bridle.gateway.audit.AuditReader;
import dev.bridle.gateway.audit.Verification;
import dev.bridle.gateway.store.Store;
import java.io.PrintStream;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

@Command(name = "verify", description = "Check the chain, and name the first record that is broken.")
final class AuditVerifyCommand implements Callable<Integer> {
    private final Bridle bridle;

    AuditVerifyCommand(Bridle bridle) {
        this.bridle = bridle;
    }

    @Override
    public Integer call() {
        PrintStream out = bridle.terminal.out();
        try (Store store = Setup.openState(bridle)) {
            return switch (new AuditReader(store).verify()) {
                case Verification.Intact intact -> {
                    out.println("intact: " + intact.records() + " records, head " + intact.head());
                    yield Bridle.DONE;
                }
                case Verification.Broken broken -> {
                    out.println("broken at record " + broken.record() + ": " + broken.reason());
                    yield Bridle.REFUSED;
                }
            };
        }
    }
}
