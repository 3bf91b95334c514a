package dev.vicinity.lua.library;

import java.nio.file.Path;
import java.util.Collection;

/** What the program that embeds the sandbox decides for the standard library. By default, nothing. */
public interface Host {
    /** Is told of each file that a script looks for, before it is read. */
    default void beforeRead(Path file) {}

    /** Whether only the host may provide a module of this name, so that {@code require} looks for no file. */
    default boolean reservesModule(String name) {
        return false;
    }

    /** What follows "module 'name' not found" for a reserved name that is not among those provided. */
    default String adviceOnMissingModule(String name, Collection<String> provided) {
        return "";
    }

    /** Whether {@code json.decode} refuses a whole number, given as it was written, because a double would round it. */
    default boolean refusesToRound(String numeral) {
        return false;
    }
}
