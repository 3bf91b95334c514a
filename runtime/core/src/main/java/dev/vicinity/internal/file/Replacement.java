package dev.vicinity.internal.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.store.StoreException;
import dev.vicinity.internal.store.WorkingFile;
import dev.vicinity.internal.thread.Uninterrupted;
import dev.vicinity.record.Values;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A draft beside a file, whose place it takes in one move or not at all. A link to the file stays a link. */
public final class Replacement implements AutoCloseable {
    private static final int MOST_LINKS = 40;

    private final Path target;
    private final WorkingFile draft;

    /** The folders that get a new entry: the file's, and the parent of each that has to be made. */
    private final List<Path> folders = new ArrayList<>();

    /** Makes the file's folder if need be. */
    Replacement(Path file) throws IOException {
        this(file, null);
    }

    private Replacement(Path file, @Nullable Path drafts) throws IOException {
        target = followLinks(file);
        if (Files.exists(target) && !Files.isRegularFile(target)) {
            throw new FileSystemException(file.toString(), null, "it is not a file");
        }
        for (Path below = target; below.getParent() != null; below = below.getParent()) {
            folders.add(below.getParent());
            if (Files.exists(below.getParent())) {
                break;
            }
        }
        Path folder = requireNonNull(target.getParent());
        draft = WorkingFile.create(drafts != null && onOneDisk(drafts, folder) ? drafts : folder, Files.exists(target));
    }

    public static void write(Path file, byte[] content) throws IOException {
        write(file, content, null);
    }

    /** Making a draft lists its folder. So it is made in {@code drafts}, if it can be moved from there to the file's place. */
    public static void write(Path file, byte[] content, @Nullable Path drafts) throws IOException {
        try (Replacement replacement = new Replacement(file, drafts)) {
            Uninterrupted.await(() -> {
                Channels.newOutputStream(replacement.draft.channel()).write(content);
                return replacement.commit();
            });
        } catch (IOException e) {
            throw new IOException(failure(file, e), e);
        }
    }

    public static void copy(Path source, Path file) throws IOException {
        try (Replacement replacement = new Replacement(file)) {
            Files.copy(source, Channels.newOutputStream(replacement.draft.channel()));
            replacement.commit();
        } catch (IOException e) {
            throw new IOException(failure(file, e), e);
        }
    }

    /** As UTF-8. A script's byte that is no text becomes a question mark. */
    public static void write(Path file, String text) throws IOException {
        write(file, text.getBytes(UTF_8));
    }

    /** The file that a path leads to, which need not exist. */
    public static Path followLinks(Path path) throws IOException {
        Path file = path.toAbsolutePath();
        for (int links = 0; Files.isSymbolicLink(file); links++) {
            if (links == MOST_LINKS) {
                throw new FileSystemException(path.toString(), null, "its links lead in a circle");
            }
            file = file.resolveSibling(Files.readSymbolicLink(file));
        }
        return file;
    }

    /** Gives a new file the mode of the one that it is to replace and, where this user may, its group and owner. */
    public static void keepAccess(Path old, Path fresh) throws IOException {
        PosixFileAttributeView view = Files.getFileAttributeView(fresh, PosixFileAttributeView.class);
        if (view != null && Files.exists(old)) {
            PosixFileAttributes access = Files.readAttributes(old, PosixFileAttributes.class);
            try {
                view.setPermissions(access.permissions());
                view.setGroup(access.group());
                view.setOwner(access.owner());
            } catch (FileSystemException notPermitted) {
                // Only root gives a file away, and some file systems have no modes.
            }
        }
    }

    static String failure(Path file, Exception cause) {
        return "cannot write " + Values.describe(String.valueOf(file.getFileName())) + ", which stays as it was: "
                + StoreException.explain(cause);
    }

    WorkingFile draft() {
        return draft;
    }

    /** Returns the file's size. */
    long commit() throws IOException {
        keepAccess(target, draft.path());
        // An interrupt would close the channels, and a game may well save from a thread that was told to stop.
        return Uninterrupted.await(() -> {
            // On the disk before the move, or a power cut could leave the new name on missing content.
            draft.channel().force(true);
            long size = draft.channel().size();
            move();
            folders.forEach(Replacement::sync);
            return size;
        });
    }

    /** Discards the draft, unless it was committed. */
    @Override
    public void close() {
        draft.delete();
    }

    private void move() throws IOException {
        try {
            Files.move(draft.path(), target, StandardCopyOption.ATOMIC_MOVE);
        } catch (FileSystemException e) {
            throw new IOException(
                    "it cannot be replaced (" + Objects.requireNonNullElse(e.getReason(), "access is denied")
                            + "). Windows replaces no file that is read-only or open: if it is the open world, write to another name",
                    e);
        }
    }

    private static boolean onOneDisk(Path folder, Path other) {
        try {
            return Files.getFileStore(folder).equals(Files.getFileStore(other));
        } catch (IOException missingOrUnknown) {
            return false;
        }
    }

    /** Until then, a power cut could undo the move. */
    private static void sync(Path folder) {
        try (FileChannel entries = FileChannel.open(folder)) {
            entries.force(true);
        } catch (IOException e) {
            // Windows and some file systems cannot sync a folder. The new file is in its place all the same.
        }
    }
}
