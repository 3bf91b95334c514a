package dev.vicinity.internal.json;

import dev.vicinity.internal.file.ContentFile;
import dev.vicinity.record.InputException;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Finds the work in a folder that an export would undo: edits that are in neither the last export nor this world. */
final class Losses {
    private static final int MOST_NAMED = 100;

    private final Path folder;
    private final Written written;
    private final HandEdits baked;
    private final List<String> named = new ArrayList<>();
    private long count;

    private Losses(ContentFile world, Path folder) throws IOException {
        this.folder = folder;
        written = new Written(folder);
        baked = HandEdits.bakedInto(world);
    }

    /** Throws if there are any. In an export that is not {@code whole}, a missing file and the mark in world.json are no edits. */
    static void refuse(ExportFiles files, Path folder, boolean whole) throws IOException {
        Losses losses = new Losses(files.world(), folder);
        LongSet names = new LongOpenHashSet();
        files.forEach((name, text) -> {
            names.add(Fingerprints.ofName(name));
            if (Files.isRegularFile(folder.resolve(name)) && (whole || !name.equals(Layout.WORLD))) {
                losses.checkReplaced(name, text);
            } else if (whole) {
                losses.checkBroughtBack(name);
            }
        });
        for (String name : Layout.stale(folder, names)) {
            losses.checkDeleted(name);
        }
        if (losses.count > 0) {
            throw new InputException(losses.message());
        }
    }

    private void checkReplaced(String name, ExportFiles.Text text) throws IOException {
        long found = Fingerprints.of(name, folder.resolve(name));
        if (!isKept(found) && found != Fingerprints.of(name, text)) {
            add(name, "would be overwritten");
        }
    }

    private void checkBroughtBack(String name) {
        long absence = Fingerprints.ofName(name);
        if (written.names().contains(absence) && !baked.has(absence)) {
            add(name, "was deleted, and would come back");
        }
    }

    private void checkDeleted(String name) throws IOException {
        Path file = folder.resolve(name);
        if (Files.isDirectory(file) || !isKept(Fingerprints.of(name, file))) {
            add(name, "would be deleted");
        }
    }

    private boolean isKept(long fingerprint) {
        return written.hasText(fingerprint) || baked.has(fingerprint);
    }

    private void add(String name, String fate) {
        if (count++ < MOST_NAMED) {
            named.add("\n  " + folder.resolve(name) + " " + fate);
        }
    }

    private String message() {
        return folder
                + (written.names().isEmpty()
                        ? " has no list of what an export wrote into it, so these files may hold edits"
                        : " has edits that this world was not baked from")
                + ", and nothing was exported:" + String.join("", named)
                + (count > MOST_NAMED ? "\n  and " + (count - MOST_NAMED) + " more" : "")
                + "\nTo keep the edits, bake the folder and export that world. With --force, export discards them.";
    }
}
