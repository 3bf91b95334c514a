package dev.vicinity.player.pack;

import dev.vicinity.BakeOptions;
import dev.vicinity.Bakery;
import dev.vicinity.Vicinity;
import dev.vicinity.info.Baked;
import dev.vicinity.internal.file.FileKind;
import dev.vicinity.internal.store.PackedFolder;
import dev.vicinity.player.level.Scratch;
import dev.vicinity.record.InputException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/** The exported folders of a game, baked for its release. Each follows the one that was last packed, which the project keeps. */
public final class BakedMaps implements AutoCloseable {
    static final String RELEASED = ".released";

    /**
     * One folder's bake.
     *
     * @param file where it lies until the zip is written
     * @param kept where the project keeps its last release
     */
    public record Release(String folder, Path file, Path kept, boolean followsOne, Baked baked) {}

    private final Path released;
    private final Scratch scratch = new Scratch(file -> {}, null);

    /** By the name under which each is packed. */
    private final Map<String, Release> releases = new TreeMap<>();

    public BakedMaps(Path script) {
        released =
                script.resolveSibling(String.valueOf(script.getFileName()).replaceFirst("(?i)\\.lua$", "") + RELEASED);
    }

    static String packedName(String folder) {
        return (folder.isEmpty() ? "" : folder + "/") + PackedFolder.WORLD;
    }

    public Collection<Release> releases() {
        return releases.values();
    }

    @Override
    public void close() {
        scratch.close();
    }

    /** A folder is baked once, with what the game has defined by then. */
    Release bake(Vicinity game, Project project, String folder) {
        return releases.computeIfAbsent(packedName(folder), name -> {
            Path kept = released.resolve(name);
            Path file = scratch.toWrite(kept);
            boolean followsOne = Files.exists(kept);
            BakeOptions options = followsOne ? new BakeOptions().previous(kept) : new BakeOptions();
            if (followsOne && FileKind.of(kept) != FileKind.WORLD) {
                throw new InputException(kept + " is not a world file: put the last release's " + name + " there");
            }
            return new Release(
                    folder, file, kept, followsOne, Bakery.bakeFolder(game, project.path(folder), file, options));
        });
    }

    Map<String, Path> filesByName() {
        Map<String, Path> files = new HashMap<>();
        releases.forEach((name, release) -> files.put(name, release.file()));
        return files;
    }
}
