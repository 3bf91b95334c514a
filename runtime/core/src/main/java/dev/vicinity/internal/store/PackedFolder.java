package dev.vicinity.internal.store;

import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** What a packed game has in the place of an export: a folder of the same name, with the baked world in it. */
public final class PackedFolder {
    public static final String WORLD = "packed.world";

    /** The file that makes a folder an export. */
    public static final String PAGE = "world.json";

    private PackedFolder() {}

    public static boolean isExport(Path folder) {
        return Files.isRegularFile(folder.resolve(PAGE));
    }

    /** Null for an export, and for any other folder that has no such world. */
    public static @Nullable Path worldIn(Path folder) {
        Path world = folder.resolve(WORLD);
        return !isExport(folder) && Files.isRegularFile(world) ? world : null;
    }

    /** Whether there is a file to open, or a folder of either kind. */
    public static boolean opens(Path path) {
        return Files.isRegularFile(path) || isExport(path) || worldIn(path) != null;
    }
}
