package dev.vicinity.lua;

import dev.vicinity.internal.text.Numeral;
import dev.vicinity.internal.text.Spelling;
import dev.vicinity.lua.library.Host;
import java.nio.file.Path;
import java.util.Collection;
import java.util.function.Consumer;

/** Gives the sandbox Vicinity's rules for module names and for long numbers. */
record LevelHost(Consumer<Path> onRead) implements Host {
    private static final String BUILTIN_PREFIX = "@builtin::";

    @Override
    public void beforeRead(Path file) {
        onRead.accept(file);
    }

    @Override
    public boolean reservesModule(String name) {
        return name.startsWith(BUILTIN_PREFIX);
    }

    @Override
    public String adviceOnMissingModule(String name, Collection<String> provided) {
        return Spelling.advice(name, provided, known -> "'" + known + "'");
    }

    @Override
    public boolean refusesToRound(String numeral) {
        return Numeral.losesDigits(Numeral.parse(numeral));
    }
}
