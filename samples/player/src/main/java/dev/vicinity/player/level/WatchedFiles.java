package dev.vicinity.player.level;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Notices when files are saved. It asks each for its time, since editors replace files and network drives send no events. */
final class WatchedFiles {
    private final Map<Path, List<Object>> stamps = new ConcurrentHashMap<>();
    private boolean changing;

    /** Call it before the file is read. It need not exist. */
    void add(Path file) {
        stamps.computeIfAbsent(file, WatchedFiles::stamp);
    }

    /** True at the first look that finds no further change, so that a file is not read while it is half written. */
    boolean haveSettledAfterAChange() {
        boolean wasChanging = changing;
        changing = false;
        for (Path file : List.copyOf(stamps.keySet())) {
            List<Object> stamp = stamp(file);
            changing |= !stamp.equals(stamps.put(file, stamp));
        }
        return wasChanging && !changing;
    }

    private static List<Object> stamp(Path file) {
        try {
            BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
            return List.of(attributes.lastModifiedTime(), attributes.size());
        } catch (IOException missing) {
            return List.of();
        }
    }
}
