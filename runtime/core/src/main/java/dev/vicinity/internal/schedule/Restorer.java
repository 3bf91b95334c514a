package dev.vicinity.internal.schedule;

import dev.vicinity.internal.callback.Log;
import dev.vicinity.internal.codec.DamagedDataException;
import dev.vicinity.internal.codec.References;
import dev.vicinity.internal.entity.CharacterFields;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.file.FileKind;
import dev.vicinity.internal.file.Header;
import dev.vicinity.internal.file.LastingFile;
import dev.vicinity.internal.space.Cut;
import dev.vicinity.internal.store.StoreException;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import dev.vicinity.record.Values;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Puts the store back to a save: whole, or not at all. */
public final class Restorer {
    /** The game's data, and the trees that stand but have not started. */
    private record Restored(@Nullable Table data, List<LiveEntity> tops) {}

    final Manifest manifest;

    private final Parts parts;
    private final World world;
    private final Streamer streamer;

    Restorer(Parts parts, Streamer streamer) {
        this.parts = parts;
        this.world = parts.world();
        this.manifest = parts.manifest();
        this.streamer = streamer;
    }

    public @Nullable Table restore(Path path) {
        Restored restored = streamer.opener.lock.take("restore", () -> read(path));
        restored.tops().forEach(top -> CharacterFields.clearInput(top, world));
        restored.tops().forEach(world.hooks::start);
        return restored.data();
    }

    private Restored read(Path path) {
        String name = Values.describe(String.valueOf(path.getFileName()));
        try (LastingFile file = new LastingFile(path, FileKind.SAVE)) {
            checkWorld(name, file.header());
            checkWrap(name, file.header());
            SavedIds ids = new SavedIds(world, streamer.saver.runs, file.header());
            SaveContents save;
            try {
                HeaderChecks.check(file.header(), parts);
                save = new SaveContents(file, parts, ids, streamer.saver.runs);
            } catch (StoreException | DamagedDataException e) {
                throw new InputException(
                        name + " is damaged: " + String.valueOf(e.getMessage()).replace(name + ": ", ""));
            } catch (InputException e) {
                throw new InputException(name + " cannot be restored: " + e.getMessage());
            }
            streamer.generators.seeds.check(save.notes.seeds(), name);
            return restore(save, ids);
        }
    }

    private void checkWrap(String name, Header header) {
        if (header.torus().wraps() && manifest.hasGround()) {
            throw new InputException(name + " is a save of a map that wraps, which a world with terrain cannot");
        }
    }

    private void checkWorld(String name, Header header) {
        String open = Objects.requireNonNullElse(streamer.opener.contentHash(), "");
        if (!header.contentHash().equals(open)
                || (!open.isEmpty()
                        && (header.cellSize() != manifest.cellSize()
                                || !header.torus().equals(manifest.torus())))) {
            throw new InputException(name
                    + (header.contentHash().isEmpty()
                            ? " was saved with no world open"
                            : " is a save of the world " + header.contentHash())
                    + (open.isEmpty() ? ", but no world is open" : ", but the open world is " + open));
        }
    }

    private Restored restore(SaveContents save, SavedIds ids) {
        if (!save.holdsLoose) {
            SaveWithoutNotes.findOwnEntities(save, world);
        }
        ids.reserve();
        Takeovers takeovers = new Takeovers(world, streamer, save, ids);
        TreeRestorer trees = new TreeRestorer(parts, streamer, save, ids);
        Table data = save.data == null ? null : References.map(save.data, ids);
        LayerRestorer layers = new LayerRestorer(parts, streamer, save, ids);
        layers.stage();

        // From here on nothing is refused.
        streamer.remover.empty(takeovers::goes);
        streamer.generators.seeds.restore(save.notes.seeds());
        restoreInGamesCells(save.header, layers);
        if (!save.holdsLoose) {
            SaveWithoutNotes.removeLooseThatAreStored(parts, streamer.remover.treeRemover);
        }
        ids.revive();
        return new Restored(data, trees.stand(takeovers.replicated()));
    }

    /** The game may have changed its cells since the save. */
    private void restoreInGamesCells(Header header, LayerRestorer layers) {
        Configuration.Shape games = streamer.configuration.shape();
        Map<String, Cut> cuts = new HashMap<>();
        header.layers().forEach(layer -> cuts.put(layer.name(), layer.rule().cut()));
        streamer.configuration.reshape(new Configuration.Shape(header.cellSize(), header.torus(), cuts));
        layers.restore();
        games.cuts().forEach(cuts::putIfAbsent);
        reshape(new Configuration.Shape(manifest.cellSize(), manifest.torus(), cuts));
        if (manifest.layers.stream()
                .allMatch(layer -> layer.grid().squares(Cell::hasAuthoredProxy).isEmpty())) {
            cuts.putAll(games.cuts());
            reshape(new Configuration.Shape(
                    games.cellSize(), games.torus().wraps() ? games.torus() : manifest.torus(), cuts));
        }
    }

    private void reshape(Configuration.Shape shape) {
        try {
            streamer.configuration.reshape(shape);
        } catch (InputException | StoreException | OutOfMemoryError e) {
            Log.warn("keeping the save's cellSize of " + Values.describe(manifest.cellSize()) + ": " + e.getMessage());
        }
    }
}
