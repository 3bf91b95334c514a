package dev.vicinity.internal.store;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A file that belongs to this run: it has a name of its own, and goes when the process does. */
public final class WorkingFile {
    private static final Pattern NAME = Pattern.compile("vicinity-([0-9]{1,18})-[0-9]+\\.db");

    private final Path path;
    private final Thread removal = new Thread(this::deleteIfPossible, "vicinity-clean-up");

    /** A file that is {@code secret} is readable by its owner alone, as befits one in a shared folder. */
    public WorkingFile(Path directory, boolean secret) throws IOException {
        if (!Files.isDirectory(directory)) {
            Files.createDirectories(directory);
        }
        sweep(directory);
        String prefix = "vicinity-" + ProcessHandle.current().pid() + "-";
        path = secret
                ? Files.createTempFile(directory, prefix, ".db")
                : Files.createFile(directory.resolve(prefix
                        + Long.toUnsignedString(ThreadLocalRandom.current().nextLong()) + ".db"));
        try {
            Runtime.getRuntime().addShutdownHook(removal);
        } catch (IllegalStateException exiting) {
            deleteIfPossible();
            throw new IOException("the process is exiting", exiting);
        }
    }

    public Path path() {
        return path;
    }

    public void delete() {
        deleteIfPossible();
        try {
            Runtime.getRuntime().removeShutdownHook(removal);
        } catch (IllegalStateException exiting) {
            // The hook runs anyway, and finds nothing left to do.
        }
    }

    private void deleteIfPossible() {
        // A file that cannot go now is swept up by the next run.
        path.toFile().delete();
    }

    /** Removes what killed processes left behind. */
    private static void sweep(Path directory) throws IOException {
        try (DirectoryStream<Path> files = Files.newDirectoryStream(directory, "vicinity-*.db")) {
            for (Path file : files) {
                Matcher name = NAME.matcher(file.getFileName().toString());
                if (name.matches()
                        && ProcessHandle.of(Long.parseLong(name.group(1))).isEmpty()) {
                    file.toFile().delete();
                }
            }
        }
    }
}
