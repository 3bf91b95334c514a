package dev.vicinity.player.command;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.stream.Stream;

/** Writes the files of a new project: all of them, or none. */
final class NewProject {
    private static final String TEMPLATE = "/dev/vicinity/player/project";
    private static final String ANNOTATIONS = "/dev/vicinity/builtin/annotations";

    /** Newest first, which is the order to take them away in. */
    private final Deque<Path> made = new ArrayDeque<>();

    private NewProject() {}

    /** Throws a {@code FileAlreadyExistsException} rather than replace anything. */
    static void write(Path folder) throws IOException {
        NewProject project = new NewProject();
        try {
            project.copy(TEMPLATE, folder);
            project.copy(ANNOTATIONS, folder.resolve("annotations"));
        } catch (IOException e) {
            for (Path path : project.made) {
                Files.deleteIfExists(path);
            }
            throw e;
        }
    }

    private void copy(String resources, Path folder) throws IOException {
        URI from = URI.create(requireNonNull(NewProject.class.getResource(resources), resources)
                .toString());
        try (FileSystem jar = from.getScheme().equals("jar") ? FileSystems.newFileSystem(from, Map.of()) : null) {
            copy(jar == null ? Path.of(from) : jar.getPath(resources), folder);
        }
    }

    private void copy(Path original, Path copy) throws IOException {
        if (Files.isDirectory(original)) {
            makeFolder(copy);
            try (Stream<Path> files = Files.list(original)) {
                for (Path file : files.sorted().toList()) {
                    copy(file, copy.resolve(String.valueOf(file.getFileName())));
                }
            }
        } else {
            try (OutputStream out = Files.newOutputStream(copy, StandardOpenOption.CREATE_NEW)) {
                made.push(copy);
                Files.copy(original, out);
            }
        }
    }

    private void makeFolder(Path folder) throws IOException {
        if (folder.getParent() != null && !Files.isDirectory(folder)) {
            makeFolder(folder.getParent());
        }
        // Asked again, since "a/.." is there as soon as "a" is.
        if (!Files.isDirectory(folder)) {
            made.push(Files.createDirectory(folder));
        }
    }
}
