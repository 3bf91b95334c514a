package dev.vicinity.internal.store;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32C;

/**
 * A file that belongs to this run, and goes when the process does. It is locked for as long as it is in use, so any
 * process can tell one that a killed run has left.
 *
 * <p>POSIX drops that lock when the process closes any descriptor of the file. So nothing else may open it, but for a
 * connection from {@link Sqlite#openWorking} that lasts as long as the file does.
 */
public final class WorkingFile {
    /** The process, a random number and a checksum of both, which no name that a person chooses will match. */
    private static final Pattern NAME = Pattern.compile("vicinity-tmp-([0-9a-f]{16})-([0-9a-f]{16})-[0-9a-f]{8}\\.db");

    /** Containers give different processes one id, so the time of the start is part of it. */
    private static final String PROCESS = HexFormat.of()
            .toHexDigits(ProcessHandle.current().pid() << 40
                    ^ ProcessHandle.current()
                            .info()
                            .startInstant()
                            .map(Instant::toEpochMilli)
                            .orElse(0L));

    /** Beyond all content, since a lock on Windows bars reading and writing. */
    private static final long LOCKED_BYTE = Long.MAX_VALUE - 1;

    private final Path path;
    private final FileChannel channel;
    private final Thread removal = new Thread(this::deleteIfPossible, "vicinity-clean-up");

    private WorkingFile(Path path, boolean secret) throws IOException {
        this.path = path;
        Set<OpenOption> options = Set.of(StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        channel = secret && path.getFileSystem().supportedFileAttributeViews().contains("posix")
                ? FileChannel.open(
                        path,
                        options,
                        PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")))
                : FileChannel.open(path, options);
        try {
            Runtime.getRuntime().addShutdownHook(removal);
        } catch (IllegalStateException exiting) {
            // A game may save as it exits. What that leaves is swept up like a killed run's.
        }
    }

    /** Makes the folder if need be. A file that is {@code secret} is readable by its owner alone. */
    public static WorkingFile create(Path directory, boolean secret) throws IOException {
        if (!Files.isDirectory(directory)) {
            Files.createDirectories(directory);
        }
        sweep(directory);
        while (true) {
            WorkingFile file = new WorkingFile(
                    directory.resolve(name(
                            PROCESS,
                            HexFormat.of()
                                    .toHexDigits(ThreadLocalRandom.current().nextLong()))),
                    secret);
            // Another process may have swept it up before it was locked.
            if (file.lock() && Files.exists(file.path)) {
                return file;
            }
            file.delete();
        }
    }

    public Path path() {
        return path;
    }

    /** The way to write or sync it. Only {@link #delete} may close it. */
    public FileChannel channel() {
        return channel;
    }

    public void delete() {
        deleteIfPossible();
        try {
            channel.close();
            Runtime.getRuntime().removeShutdownHook(removal);
        } catch (IOException | IllegalStateException e) {
            // The hook runs at the exit anyway, and finds nothing left to do.
        }
    }

    private boolean lock() {
        try {
            return channel.tryLock(LOCKED_BYTE, 1, false) != null;
        } catch (IOException noLocks) {
            // No sweep gets a lock on this file system either, so none deletes the file.
            return true;
        }
    }

    private void deleteIfPossible() {
        // A file that cannot go now is swept up by the next run.
        path.toFile().delete();
    }

    private static String name(String process, String number) {
        CRC32C checksum = new CRC32C();
        checksum.update((process + number).getBytes(US_ASCII));
        return "vicinity-tmp-" + process + "-" + number + "-" + HexFormat.of().toHexDigits((int) checksum.getValue())
                + ".db";
    }

    /** Removes what killed processes left behind. Trying a file of this process would drop its lock. */
    private static void sweep(Path directory) throws IOException {
        try (DirectoryStream<Path> files = Files.newDirectoryStream(directory, "vicinity-tmp-*.db")) {
            for (Path file : files) {
                Matcher name = NAME.matcher(file.getFileName().toString());
                if (name.matches()
                        && name.group().equals(name(name.group(1), name.group(2)))
                        && !name.group(1).equals(PROCESS)
                        && Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
                    deleteUnlessLocked(file);
                }
            }
        }
    }

    private static void deleteUnlessLocked(Path file) {
        try (FileChannel left = FileChannel.open(file)) {
            if (left.tryLock(LOCKED_BYTE, 1, true) != null) {
                Files.delete(file);
            }
        } catch (IOException | OverlappingFileLockException e) {
            // It is another user's, or another sweep has it.
        }
    }
}
