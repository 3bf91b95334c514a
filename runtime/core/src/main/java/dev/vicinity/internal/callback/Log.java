package dev.vicinity.internal.callback;

import java.util.logging.Level;
import java.util.logging.Logger;

/** The runtime's one logger, {@code dev.vicinity}. */
public final class Log {
    private static final Logger LOGGER = Logger.getLogger("dev.vicinity");

    private Log() {}

    public static void info(String message) {
        LOGGER.info(message);
    }

    public static void warn(String message) {
        LOGGER.warning(message);
    }

    /** A world's errors go through its {@link WorldErrors}, which counts them. */
    static void error(String message, Throwable cause) {
        LOGGER.log(Level.SEVERE, message, cause);
    }
}
