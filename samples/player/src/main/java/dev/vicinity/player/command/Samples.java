package dev.vicinity.player.command;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystemAlreadyExistsException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The Lua levels that ship with the command. */
final class Samples {
    private static final String FOLDER = "/dev/vicinity/scenes/lua";
    private static final String EXTENSION = ".lua";

    private Samples() {}

    /** Inside a jar this opens a file system, which stays open for the scripts. */
    static Map<String, Path> byName() throws IOException {
        URI folder = URI.create(
                requireNonNull(Samples.class.getResource(FOLDER), FOLDER).toString());
        if (folder.getScheme().equals("jar")) {
            try {
                FileSystems.newFileSystem(folder, Map.of());
            } catch (FileSystemAlreadyExistsException e) {
                // An earlier call opened it.
            }
        }
        try (Stream<Path> files = Files.list(Path.of(folder))) {
            Map<String, Path> samples = new TreeMap<>();
            files.filter(file -> file.toString().endsWith(EXTENSION))
                    .forEach(file ->
                            samples.put(String.valueOf(file.getFileName()).replace(EXTENSION, ""), file));
            return samples;
        }
    }
}
