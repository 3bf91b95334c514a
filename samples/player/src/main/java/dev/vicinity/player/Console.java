package dev.vicinity.player;

import dev.vicinity.lua.sandbox.ScriptFailure;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.logging.Level;
import java.util.logging.LogManager;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.StreamHandler;

/** Standard output, which only scripts write to, and standard error, which has one plain line for each log record. */
final class Console {
    /** Held, since a logger that nothing refers to forgets its level. */
    private static final Logger RUNTIME = Logger.getLogger("dev.vicinity");

    private OutputStream output = new FileOutputStream(FileDescriptor.out);
    private final PrintStream errors =
            new PrintStream(new FileOutputStream(FileDescriptor.err), true, StandardCharsets.UTF_8);
    private final AtomicLong callbackErrors = new AtomicLong();

    private volatile String lastError = "";

    private Console() {}

    static Console install() {
        Console console = new Console();
        System.setOut(console.errors);
        System.setErr(console.errors);
        LogManager.getLogManager().reset();
        RUNTIME.setLevel(Level.INFO);
        RUNTIME.addHandler(new StreamHandler() {
            @Override
            public synchronized void publish(LogRecord record) {
                console.log(record);
            }
        });
        return console;
    }

    PrintStream errors() {
        return errors;
    }

    OutputStream output() {
        return output;
    }

    /** From now on, levels that start print nothing, and only errors are logged. */
    void hush() {
        output = OutputStream.nullOutputStream();
        RUNTIME.setLevel(Level.SEVERE);
    }

    void say(String line) {
        errors.println(line);
    }

    boolean sawCallbackError() {
        return callbackErrors.get() > 0;
    }

    /** What failed last, or else empty. */
    String lastError() {
        return lastError;
    }

    void forgetErrors() {
        callbackErrors.set(0);
        lastError = "";
    }

    /** Reports what ended a run, and returns the exit status for it. */
    int fail(Throwable error) {
        if (error instanceof ScriptFailure failure) {
            sayError(String.valueOf(failure.getMessage()));
            if (failure.traceback().strip().lines().count() > 1) {
                say(failure.traceback().stripTrailing());
            }
        } else if (error instanceof OutOfMemoryError) {
            sayError(
                    "vicinity: not enough memory; keep content in the \"vfs\" store, use smaller radii, or raise java's -Xmx");
        } else {
            sayError("vicinity: " + Objects.requireNonNullElse(error.getMessage(), error.toString()));
        }
        return 1;
    }

    private void sayError(String line) {
        lastError = line;
        say(line);
    }

    private void log(LogRecord record) {
        // A script's own log.error is only a message.
        if (record.getLevel().equals(Level.SEVERE) && RUNTIME.getName().equals(record.getLoggerName())) {
            callbackErrors.incrementAndGet();
            lastError = record.getMessage();
        }
        String level = record.getLevel().equals(Level.SEVERE)
                ? "error"
                : record.getLevel().getName().toLowerCase(Locale.ROOT);
        say(level + ": " + record.getMessage());
    }
}
