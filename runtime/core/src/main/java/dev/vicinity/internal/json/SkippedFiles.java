package dev.vicinity.internal.json;

import dev.vicinity.internal.callback.Log;
import dev.vicinity.internal.prefab.Prefabs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;

/** Warns of the files in an export that a bake does not read, however deep they lie. Hidden ones belong to other tools. */
final class SkippedFiles {
    private static final int MOST_NAMED_IN_A_FOLDER = 20;

    private final Path export;
    private final Set<Path> visited = new HashSet<>();

    private SkippedFiles(Path export) {
        this.export = export;
    }

    static void warnOfThoseIn(Path export) throws IOException {
        new SkippedFiles(export).visit(export, 0);
    }

    private void visit(Path folder, int depth) throws IOException {
        // Links may lead in a circle.
        if (!Files.isReadable(folder) || !visited.add(folder.toRealPath())) {
            return;
        }
        boolean isLayer = depth == 1 && Layout.isLayer(folder);
        boolean isOfStamps = folder.equals(export.resolve(StampFiles.FOLDER));
        int skipped = 0;
        for (Path entry : Layout.entries(folder)) {
            if (entry.equals(export.resolve(Layout.WORLD))
                    || entry.equals(export.resolve(Layout.SHARED))
                    || entry.equals(export.resolve(Outlines.FOLDER))
                    || Prefabs.isPrefab(entry.toString())
                    || (isOfStamps && Layout.keyOf(entry) != null)
                    || (isLayer && Layout.isOfLayer(entry))) {
                continue;
            }
            if (Files.isDirectory(entry)) {
                visit(entry, depth + 1);
            } else if (skipped++ < MOST_NAMED_IN_A_FOLDER) {
                Log.warn(entry + " is not baked: the file of a " + (isOfStamps ? "square of stamps " : "cell ")
                        + (isLayer || isOfStamps
                                ? "has a name such as 4_-1.json"
                                : "lies right in its layer's folder, and that right in the export"));
            }
        }
        if (skipped > MOST_NAMED_IN_A_FOLDER) {
            Log.warn((skipped - MOST_NAMED_IN_A_FOLDER) + " more files in " + folder + " are not baked");
        }
    }
}
