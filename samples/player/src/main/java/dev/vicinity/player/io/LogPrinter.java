package dev.vicinity.player.io;

import java.io.PrintStream;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.logging.Formatter;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;

/** Prints a plain line for what Vicinity logs, and for each distinct warning or error of jME and Minie. */
final class LogPrinter extends Handler {
    private static final String RUNTIME = "dev.vicinity";
    private static final int MOST_LINES_REMEMBERED = 1000;

    /** How the messages of jME begin that say nothing about a level. */
    private static final List<String> KNOWN_NOISE = List.of(
            // jME's list of loaders names those of libraries that the command leaves out.
            "Cannot find loader",
            // Vicinity tries names that may not be files, and names missing art itself.
            "Cannot locate resource",
            // The command says this itself, with the reason, and goes on with no window.
            "Display initialization failed");

    /** Held, since a logger that nothing refers to forgets its handlers. Minie logs under the last two. */
    private final List<Logger> loggers =
            List.of(Logger.getLogger(RUNTIME), Logger.getLogger("com.jme3"), Logger.getLogger("jme3utilities"));

    private final Formatter formatter = new SimpleFormatter();
    private final Set<String> printed = new HashSet<>();
    private final PrintStream errors;

    LogPrinter(PrintStream errors) {
        this.errors = errors;
        setLevel(Level.INFO);
        for (Logger logger : loggers) {
            logger.setUseParentHandlers(false);
            logger.addHandler(this);
        }
    }

    void detach() {
        for (Logger logger : loggers) {
            logger.removeHandler(this);
            logger.setUseParentHandlers(true);
        }
    }

    @Override
    public synchronized void publish(LogRecord record) {
        if (!isLoggable(record)) {
            return;
        }
        String level = record.getLevel().equals(Level.SEVERE)
                ? "error"
                : record.getLevel().getName().toLowerCase(Locale.ROOT);
        if (String.valueOf(record.getLoggerName()).startsWith(RUNTIME)) {
            errors.println(level + ": " + record.getMessage());
        } else if (record.getLevel().intValue() >= Level.WARNING.intValue()) {
            printOfEngine(level, record);
        }
    }

    /** jME repeats some messages in every frame, so each is printed once. */
    private void printOfEngine(String level, LogRecord record) {
        String message = String.valueOf(formatter.formatMessage(record)).strip();
        if (KNOWN_NOISE.stream().anyMatch(message::startsWith)) {
            return;
        }
        Throwable cause = record.getThrown();
        String line = level + ": jME: " + message
                + (cause == null || cause.getMessage() == null ? "" : ": " + cause.getMessage());
        if (printed.size() == MOST_LINES_REMEMBERED) {
            printed.clear();
        }
        if (printed.add(line)) {
            errors.println(line);
        }
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}
}
