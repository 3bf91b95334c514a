package dev.vicinity.player.level;

import dev.vicinity.internal.file.FileKind;
import dev.vicinity.internal.file.Replacement;
import dev.vicinity.internal.store.TemporaryFolder;
import dev.vicinity.lua.sandbox.FileRedirect;
import dev.vicinity.player.io.Target;
import dev.vicinity.record.InputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A temporary folder for the saves and world files that scripts write. They read those back in the place of the real ones. */
public final class Scratch implements FileRedirect, AutoCloseable {
    private final Consumer<Path> onFirstWrite;
    private final @Nullable Consumer<Path> onHiddenSave;
    private final Map<Path, Path> standIns = new LinkedHashMap<>();
    private final Thread deleteAtExit = new Thread(this::delete, "vicinity-scratch");
    private @Nullable Path folder;
    private boolean kept;

    /** With an {@code onHiddenSave}, scripts find none of the saves that are there already. Each is told of a file once. */
    public Scratch(Consumer<Path> onFirstWrite, @Nullable Consumer<Path> onHiddenSave) {
        this.onFirstWrite = onFirstWrite;
        this.onHiddenSave = onHiddenSave;
    }

    @Override
    public synchronized Path toRead(Path file) {
        if (kept) {
            return file;
        }
        Path standIn = standIns.get(realPath(file));
        if (standIn != null && Files.exists(standIn)) {
            return standIn;
        }
        if (onHiddenSave == null || FileKind.of(file) != FileKind.SAVE) {
            return file;
        }
        if (standIn != null) {
            return standIn;
        }
        onHiddenSave.accept(file);
        return addStandIn(file);
    }

    @Override
    public synchronized Path toWrite(Path file) {
        if (kept) {
            return file;
        }
        Path known = standIns.get(realPath(file));
        Path standIn = known == null ? addStandIn(file) : known;
        if (!Files.exists(standIn)) {
            onFirstWrite.accept(file);
        }
        return standIn;
    }

    /** The file that another stands in for, or else that one itself. */
    synchronized Path realPlaceOf(Path file) {
        return standIns.entrySet().stream()
                .filter(each -> each.getValue().equals(file))
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse(file);
    }

    /** Puts what was written in its real place, where all goes from now on. */
    synchronized void keep() throws IOException {
        Map<Path, Path> written = new LinkedHashMap<>(standIns);
        written.values().removeIf(Files::notExists);
        for (Map.Entry<Path, Path> each : written.entrySet()) {
            FileKind kind = FileKind.of(each.getValue());
            if (kind != null) {
                kind.checkReplaceable(each.getKey());
            }
        }
        for (Map.Entry<Path, Path> each : written.entrySet()) {
            Replacement.copy(each.getValue(), each.getKey());
        }
        kept = true;
    }

    @Override
    public synchronized void close() {
        if (folder != null) {
            delete();
            Runtime.getRuntime().removeShutdownHook(deleteAtExit);
        }
    }

    private Path addStandIn(Path file) {
        try {
            if (folder == null) {
                folder = Files.createTempDirectory("vicinity-scratch-");
                Runtime.getRuntime().addShutdownHook(deleteAtExit);
            }
        } catch (IOException e) {
            throw new InputException(TemporaryFolder.unwritable());
        }
        // It has the same name, which is what errors call it by.
        Path standIn = folder.resolve(Integer.toString(standIns.size())).resolve(String.valueOf(file.getFileName()));
        standIns.put(realPath(file), standIn);
        return standIn;
    }

    private synchronized void delete() {
        if (folder != null) {
            try (Stream<Path> files = Files.walk(folder)) {
                files.sorted(Comparator.reverseOrder())
                        .forEach(file -> file.toFile().delete());
            } catch (IOException | UncheckedIOException gone) {
                // What is left lies in the system's temporary folder, and must not fail a run that is over.
            }
            folder = null;
        }
    }

    private static Path realPath(Path file) {
        try {
            return Target.resolved(file);
        } catch (IOException e) {
            throw new InputException(String.valueOf(e.getMessage()));
        }
    }
}
