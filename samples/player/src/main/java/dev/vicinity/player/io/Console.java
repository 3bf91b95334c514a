package dev.vicinity.player.io;

import dev.vicinity.lua.sandbox.ScriptFailure;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.logging.Level;
import java.util.logging.LogManager;

/** Standard output, which only scripts write to, and standard error, which has one plain line for each log record. */
public final class Console implements AutoCloseable {
    private final PrintStream errors;
    private final LogPrinter log;
    private OutputStream output;

    /** Prints the log to {@code errors} until it is closed. */
    public Console(OutputStream output, PrintStream errors) {
        this.output = output;
        this.errors = errors;
        log = new LogPrinter(errors);
    }

    /** The process's own streams. What a library prints to {@code System.out} goes to standard error. */
    public static Console ofProcess() {
        return ofProcess(new FileOutputStream(FileDescriptor.err));
    }

    public static Console ofProcess(OutputStream standardError) {
        PrintStream errors = new PrintStream(standardError, true, StandardCharsets.UTF_8);
        System.setOut(errors);
        System.setErr(errors);
        LogManager.getLogManager().reset();
        return new Console(new FileOutputStream(FileDescriptor.out), errors);
    }

    public PrintStream errors() {
        return errors;
    }

    public OutputStream output() {
        return output;
    }

    /** From now on, levels that start print nothing, and only errors are logged. */
    public void hush() {
        output = OutputStream.nullOutputStream();
        log.setLevel(Level.SEVERE);
    }

    public void say(String line) {
        errors.println(line);
    }

    /** Reports what ended a run, and returns the exit status for it. */
    public int fail(Throwable error) {
        say(headline(error));
        if (error instanceof ScriptFailure failure
                && failure.traceback().strip().lines().count() > 1) {
            say(failure.traceback().stripTrailing());
        }
        return 1;
    }

    /** The first thing that {@link #fail} says. */
    public static String headline(Throwable error) {
        if (error instanceof ScriptFailure) {
            return String.valueOf(error.getMessage());
        }
        if (error instanceof OutOfMemoryError) {
            return "vicinity: not enough memory; keep content in the \"vfs\" store, use smaller radii, or raise java's -Xmx";
        }
        return "vicinity: " + Objects.requireNonNullElse(error.getMessage(), error.toString());
    }

    @Override
    public void close() {
        log.detach();
    }
}
