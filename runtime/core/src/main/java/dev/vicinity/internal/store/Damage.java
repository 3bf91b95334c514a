package dev.vicinity.internal.store;

import dev.vicinity.internal.codec.DamagedDataException;
import dev.vicinity.record.DamagedFileException;
import dev.vicinity.record.InputException;
import java.util.function.Supplier;

/** Words the refusal of a damaged world file or save. A file goes by its name in quotes. */
public final class Damage {
    private Damage() {}

    /** Reads a part of a file, and takes any refusal of its bytes as damage. */
    public static <T> T refusing(String file, Supplier<T> read) {
        try {
            return read.get();
        } catch (StoreException | DamagedDataException | InputException e) {
            throw of(file, e);
        }
    }

    public static DamagedFileException of(String file, RuntimeException cause) {
        return of(file, String.valueOf(cause.getMessage()));
    }

    public static DamagedFileException of(String file, String problem) {
        return new DamagedFileException(file + " is damaged: " + problem.replace(file + ": ", ""));
    }
}
