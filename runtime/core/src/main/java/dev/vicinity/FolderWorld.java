package dev.vicinity;

import static java.util.Objects.requireNonNull;

import dev.vicinity.info.Baked;
import dev.vicinity.internal.callback.Log;
import dev.vicinity.internal.file.ContentFile;
import dev.vicinity.internal.file.ContentSource;
import dev.vicinity.internal.file.FileKind;
import dev.vicinity.internal.file.NewFile;
import dev.vicinity.internal.reference.BakeChecks;
import dev.vicinity.internal.store.PackedFolder;
import dev.vicinity.internal.store.StoreException;
import dev.vicinity.record.InputException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.LongSupplier;

/** An export folder as a game's world. It is baked in a world of its own, so a refused folder leaves the game's as it was. */
final class FolderWorld {
    private static final Duration LONG_BAKE = Duration.ofSeconds(3);

    private final Kernel game;
    private final Path folder;
    private final LongSupplier nanoClock;
    private Map<String, String> takenAsFirst = Map.of();
    private Map<String, String> misfits = Map.of();
    private long start;
    private boolean hasAdvised;

    FolderWorld(Kernel game, Path folder, LongSupplier nanoClock) {
        this.game = game;
        this.folder = folder;
        this.nanoClock = nanoClock;
    }

    void open() {
        Path packed = PackedFolder.worldIn(folder);
        game.files.opener.open(() -> packed == null ? bakeToOpen() : new ContentFile(packed, FileKind.WORLD));
        game.world.types.versions.keepAtFirst(takenAsFirst);
        warnOfMisfitsInTheNextFrame();
    }

    Baked bake(Path output, BakeOptions options) {
        return read(output, bakery -> {
            if (options.previous != null) {
                bakery.previous(options.previous);
            }
            try (NewFile file = new NewFile(output, FileKind.WORLD)) {
                return bakery.bakeInto(file);
            }
        });
    }

    private ContentSource bakeToOpen() {
        start = nanoClock.getAsLong();
        return read(folder, bakery -> {
            try (NewFile file = NewFile.temporary(folder)) {
                bakery.bakeInto(file);
                adviseIfLong();
                return file.openCopy();
            }
        });
    }

    private <T> T read(Path output, Function<Bakery, T> write) {
        try (Vicinity apart = new Vicinity(game.assets.manager())) {
            apart.kernel.assets.meanTheSameAs(game.assets);
            apart.kernel.prefabs.locateAs(game.prefabs);
            apart.kernel.world.types.copy(game.world.types);
            BakeChecks checks = BakeChecks.forGame(apart.kernel.world);
            Bakery bakery = new Bakery(apart.kernel, output, checks);
            if (output.equals(folder)) {
                bakery.onProgress(entities -> adviseIfLong()).onReport(Duration.ofSeconds(1), line -> adviseIfLong());
            }
            bakery.addJson(folder);
            takenAsFirst = checks.takenAsFirst();
            misfits = checks.misfits();
            return write.apply(bakery);
        } catch (IOException e) {
            throw new InputException("cannot read " + folder + ": " + StoreException.explain(e));
        }
    }

    private void adviseIfLong() {
        if (!hasAdvised && nanoClock.getAsLong() - start > LONG_BAKE.toNanos()) {
            hasAdvised = true;
            Log.info(folder
                    + " is baked each time it is opened. For a world file that opens at once, use vicinity bake");
        }
    }

    /** By then the game has defined its own types of those names, if it has any. */
    private void warnOfMisfitsInTheNextFrame() {
        misfits.forEach((type, warning) -> {
            AtomicReference<Runnable> cancel = new AtomicReference<>(() -> {});
            cancel.set(game.updates.add(dt -> {
                requireNonNull(cancel.get()).run();
                if (game.world.types.isOffered(type)) {
                    Log.warn(warning);
                }
            }));
        });
    }
}
