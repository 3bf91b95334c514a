package dev.vicinity.player.level;

import dev.vicinity.internal.store.PackedFolder;
import dev.vicinity.player.io.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongSupplier;

/**
 * Notices when files, or the files of an export's folder, are saved by someone else. It asks each for its time, since editors replace
 * files and network drives send no events.
 */
final class WatchedFiles {
    private static final class Watched {
        final Path path;
        final FolderStamp folder;

        /** Its stamp when the level was last run, and at the last look. */
        List<Object> known;

        List<Object> seen;

        Watched(Path path, LongSupplier nanoClock) {
            this.path = path;
            this.folder = new FolderStamp(path, nanoClock);
            this.known = stamp(true);
            this.seen = known;
        }

        synchronized void accept() {
            known = stamp(true);
            seen = known;
        }

        List<Object> stamp(boolean exactly) {
            try {
                BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
                if (attributes.isDirectory()) {
                    return List.of(PackedFolder.isExport(path) ? folder.take(exactly) : 0L);
                }
                return List.of(attributes.lastModifiedTime(), attributes.size());
            } catch (IOException missing) {
                return List.of();
            }
        }
    }

    private final Map<Path, Watched> all = new ConcurrentHashMap<>();

    /** The files that this process is writing, as their links resolve, with how many writers each has. */
    private final Map<Path, Integer> beingWritten = new ConcurrentHashMap<>();

    private final LongSupplier nanoClock;

    WatchedFiles(LongSupplier nanoClock) {
        this.nanoClock = nanoClock;
    }

    /** Call it before the file is read. It need not exist. */
    void add(Path file) {
        if (!all.containsKey(file)) {
            all.putIfAbsent(file, new Watched(file, nanoClock));
        }
    }

    /** From now until {@link #written}, a change to a file is the level's own. */
    void writing(Path file) {
        beingWritten.merge(resolved(file), 1, Integer::sum);
    }

    void written(Path file) {
        Path real = resolved(file);
        all.values().stream().filter(each -> isSame(each.path, real)).forEach(Watched::accept);
        beingWritten.computeIfPresent(real, (unused, writers) -> writers == 1 ? null : writers - 1);
    }

    /** True at the first look that finds no further change, so that a file is not read while it is half written. */
    boolean haveSettledAfterAChange() {
        boolean isChanging = false;
        List<Watched> changed = new ArrayList<>();
        for (Watched each : all.values()) {
            synchronized (each) {
                List<Object> stamp = each.stamp(!each.seen.equals(each.known));
                boolean differs = !stamp.equals(each.seen) || !stamp.equals(each.known);
                if (differs && !beingWritten.containsKey(resolved(each.path))) {
                    isChanging |= !stamp.equals(each.seen);
                    each.seen = stamp;
                    changed.add(each);
                }
            }
        }
        if (isChanging) {
            return false;
        }
        for (Watched each : changed) {
            synchronized (each) {
                each.known = each.seen;
            }
        }
        return !changed.isEmpty();
    }

    /** Only a link, or a file of that name, is worth resolving. */
    private static boolean isSame(Path file, Path real) {
        return (Objects.equals(file.getFileName(), real.getFileName()) || Files.isSymbolicLink(file))
                && resolved(file).equals(real);
    }

    private static Path resolved(Path file) {
        try {
            return Target.resolved(file);
        } catch (IOException e) {
            return file;
        }
    }
}
