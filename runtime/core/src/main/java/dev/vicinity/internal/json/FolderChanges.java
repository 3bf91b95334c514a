package dev.vicinity.internal.json;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.file.Replacement;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Changes to the files of a folder. New ones are written aside first, and a failure in moving them in is undone. */
final class FolderChanges implements AutoCloseable {
    private record Change(String name, boolean deletes) {}

    private final Path folder;
    private final Path drafts;
    private final List<Change> changes = new ArrayList<>();
    private final Deque<Path> madeFolders = new ArrayDeque<>();
    private boolean halfApplied;

    /** {@code drafts} is a folder for this alone, on the same disk. */
    FolderChanges(Path folder, Path drafts) throws IOException {
        this.folder = folder;
        this.drafts = drafts;
        close();
        Files.createDirectory(drafts);
    }

    /** Returns the draft. */
    Path put(String name, ExportFiles.Text text) throws IOException {
        Path draft = draft(changes.size());
        text.writeTo(Files.newOutputStream(draft));
        changes.add(new Change(name, false));
        return draft;
    }

    void delete(String name) {
        changes.add(new Change(name, true));
    }

    /** In the order that they were given. */
    void apply() throws IOException {
        int index = 0;
        halfApplied = true;
        try {
            for (; index < changes.size(); index++) {
                apply(index);
            }
        } catch (IOException e) {
            for (; index >= 0; index--) {
                undo(index);
            }
            for (Path made : madeFolders) {
                Files.delete(made);
            }
            halfApplied = false;
            throw e;
        }
        changes.stream()
                .filter(Change::deletes)
                .map(change -> requireNonNull(folder.resolve(change.name()).getParent()))
                .distinct()
                .filter(emptied -> !Files.isSymbolicLink(emptied))
                // This fails, as it should, if any file is left in it.
                .forEach(emptied -> emptied.toFile().delete());
    }

    /** After a failure: whether undoing it failed too. */
    boolean isHalfApplied() {
        return halfApplied;
    }

    /** Removes the drafts and the files that were replaced. */
    @Override
    public void close() throws IOException {
        if (Files.isDirectory(drafts, LinkOption.NOFOLLOW_LINKS)) {
            try (DirectoryStream<Path> files = Files.newDirectoryStream(drafts)) {
                for (Path file : files) {
                    Files.delete(file);
                }
            }
            Files.delete(drafts);
        }
    }

    private void apply(int index) throws IOException {
        Path target = target(index);
        Path parent = requireNonNull(target.getParent());
        if (!Files.isDirectory(parent)) {
            madeFolders.push(Files.createDirectory(parent));
        }
        if (Files.isDirectory(target, LinkOption.NOFOLLOW_LINKS)) {
            throw new FileSystemException(target.toString(), null, "a folder is in the way of this file");
        }
        boolean deletes = changes.get(index).deletes();
        if (Files.exists(target, LinkOption.NOFOLLOW_LINKS)) {
            if (!deletes) {
                Replacement.keepAccess(target, draft(index));
            }
            Files.move(target, replaced(index));
        }
        if (!deletes) {
            Files.move(draft(index), target);
        }
    }

    private void undo(int index) throws IOException {
        if (!changes.get(index).deletes() && !Files.exists(draft(index))) {
            Files.delete(target(index));
        }
        if (Files.exists(replaced(index), LinkOption.NOFOLLOW_LINKS)) {
            Files.move(replaced(index), target(index));
        }
    }

    /** A link is written through, but it is the link that is deleted. */
    private Path target(int index) throws IOException {
        Path path = folder.resolve(changes.get(index).name());
        return changes.get(index).deletes() ? path : Replacement.followLinks(path);
    }

    private Path draft(int index) {
        return drafts.resolve(index + ".new");
    }

    private Path replaced(int index) {
        return drafts.resolve(index + ".old");
    }
}
