package dev.vicinity.internal.schedule;

import dev.vicinity.info.StopReason;
import dev.vicinity.internal.callback.Log;
import dev.vicinity.internal.codec.DamagedDataException;
import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.codec.References;
import dev.vicinity.internal.entity.CharacterFields;
import dev.vicinity.internal.entity.Ids;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.OnGround;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.file.FileKind;
import dev.vicinity.internal.file.Header;
import dev.vicinity.internal.file.LastingFile;
import dev.vicinity.internal.file.LayerHeader;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Cut;
import dev.vicinity.internal.space.Span;
import dev.vicinity.internal.store.StoreException;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import dev.vicinity.record.Values;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Puts the store back to a save. */
public final class Restorer {
    /** The game's data, and the trees that stand but have not started. */
    private record Restored(@Nullable Table data, List<LiveEntity> tops) {}

    final Manifest manifest;

    private final Parts parts;
    private final World world;
    private final Streamer streamer;

    /** The other run whose save was restored last. */
    private @Nullable SavedRun otherRun;

    Restorer(Parts parts, Streamer streamer) {
        this.parts = parts;
        this.world = parts.world();
        this.manifest = parts.manifest();
        this.streamer = streamer;
    }

    public @Nullable Table restore(Path path) {
        Restored restored = streamer.mounting.turns.take("restore", () -> read(path));
        restored.tops().forEach(top -> CharacterFields.clearInput(top, world));
        restored.tops().forEach(world.hooks::start);
        return restored.data();
    }

    private Restored read(Path path) {
        String name = Values.describe(String.valueOf(path.getFileName()));
        try (LastingFile file = new LastingFile(path, FileKind.SAVE)) {
            Header header = file.header();
            checkWorld(name, header);
            checkWrap(name, header);
            SavedRun run = runOf(header);
            SavedIds ids = new SavedIds(world, run);
            SaveContents save;
            try {
                save = new SaveContents(file, parts.stage(), id -> ids.standingWith(id) != null);
            } catch (StoreException | DamagedDataException e) {
                throw new InputException(
                        name + " is damaged: " + String.valueOf(e.getMessage()).replace(name + ": ", ""));
            } catch (InputException e) {
                throw new InputException(name + " cannot be restored: " + e.getMessage());
            }
            checkPages(save);
            otherRun = run.name.equals(streamer.saver.run) ? otherRun : run;
            run.cede(world.ids.take(0), header.nextId());
            world.ids.reserveBelow(header.nextId());
            return apply(save, ids);
        }
    }

    private void checkWrap(String name, Header header) {
        if (header.torus().wraps() && manifest.footing != null) {
            throw new InputException(name + " is a save of a map that wraps, which a world with terrain cannot");
        }
    }

    private SavedRun runOf(Header header) {
        if (otherRun != null && otherRun.name.equals(header.run())) {
            return otherRun;
        }
        SavedRun run = new SavedRun(header.run());
        if (run.name.equals(streamer.saver.run)) {
            run.cede(1, header.nextId());
        }
        return run;
    }

    private void checkWorld(String name, Header header) {
        String open = Objects.requireNonNullElse(streamer.mounting.contentHash(), "");
        if (!header.contentHash().equals(open) || (!open.isEmpty() && header.cellSize() != manifest.cellSize)) {
            throw new InputException(name
                    + (header.contentHash().isEmpty()
                            ? " was saved with no world open"
                            : " is a save of the world " + header.contentHash())
                    + (open.isEmpty() ? ", but no world is open" : ", but the open world is " + open));
        }
    }

    /** The world's manifest will be needed wherever the save has changes. */
    private void checkPages(SaveContents save) {
        LastingFile baked = streamer.mounting.file();
        for (int i = 0; i < save.header.layers().size(); i++) {
            LayerHeader layer = save.header.layers().get(i);
            int number = streamer.mounting.numberOf(layer.name(), layer.storey());
            if (baked != null && number >= 0 && !layer.changes().cleared()) {
                List<CellKey> changed = save.file.pages(i, Span.ALL);
                parts.archive()
                        .call(unused -> (layer.changes().rederived() ? baked.pages(number, Span.ALL) : changed)
                                .stream()
                                        .mapToInt(
                                                page -> baked.page(number, page).size())
                                        .sum());
            }
        }
    }

    private Restored apply(SaveContents save, SavedIds ids) {
        LongSet replicated = removeWhatIsReplaced(save, ids);
        Configuration.Shape games = streamer.configuration.shape();
        Map<String, Cut> cuts = new HashMap<>();
        save.header
                .layers()
                .forEach(layer -> cuts.put(layer.name(), layer.rule().cut()));
        streamer.configuration.reshape(new Configuration.Shape(save.header.cellSize(), save.header.torus(), cuts));
        new LayerRestorer(parts, streamer).restore(save, ids);
        List<LogEntry> included = save.included.stream().map(ids::renumber).toList();
        long[] withSources = save.header.standing().stream()
                .mapToLong(EntityRef::id)
                .map(ids)
                .toArray();
        Table data = save.data == null ? null : References.map(save.data, ids);
        games.cuts().forEach(cuts::putIfAbsent);
        reshape(new Configuration.Shape(manifest.cellSize, manifest.torus, cuts));
        if (manifest.layers.stream()
                .allMatch(layer -> layer.grid.squares(Cell::hasAuthoredProxy).isEmpty())) {
            cuts.putAll(games.cuts());
            reshape(new Configuration.Shape(
                    games.cellSize(), games.torus().wraps() ? games.torus() : manifest.torus, cuts));
        }
        removeStrayBakedEntities();
        world.absences.someRevived();

        List<LiveEntity> tops = new ArrayList<>();
        for (LogEntry entry : included) {
            LiveEntity top = Group.build(entry, new RecordReader());
            world.stand(top, false);
            tops.add(top);
        }
        Arrays.stream(withSources).forEach(root -> standGroup(root, tops));
        replicated
                .longStream()
                .mapToObj(world::get)
                .filter(Objects::nonNull)
                .forEach(e -> world.setReplicated(e, true));
        return new Restored(data, tops);
    }

    /** No source need be near a group that brings its own. */
    private void standGroup(long rootId, List<LiveEntity> tops) {
        Group group;
        try {
            Finder.Found found = world.get(rootId) == null ? streamer.finder.byRoot(rootId) : null;
            if (found == null) {
                return;
            }
            group = Group.decode(found.group(), found.cell(), new RecordReader(), new OnGround(world.relief));
            SaveContents.checkDrawable(group.root, parts.stage());
        } catch (StoreException | DamagedDataException | InputException e) {
            Log.warn("group " + rootId + " has a source in it, and will only stand once its cell can be read: "
                    + e.getMessage());
            return;
        }
        world.stand(group.root, false);
        parts.ledger().arrive(group);
        tops.add(group.root);
    }

    /** Returns the ids of the replicated entities among those taken over: that is the run's business, not the save's. */
    private LongSet removeWhatIsReplaced(SaveContents save, SavedIds ids) {
        List<LiveEntity> replaced = new ArrayList<>();
        save.clashing.forEach((id, name) -> {
            LiveEntity standing = ids.standingWith(id);
            if (standing != null && ids.isSame(id, name, standing)) {
                replaced.add(standing);
            }
        });
        Set<LiveEntity> savedAsThemselves = Set.copyOf(replaced);
        LongSet replicated = new LongOpenHashSet();
        save.includedNames.forEach((id, name) -> {
            LiveEntity standing = ids.takeOver(id, name, savedAsThemselves);
            if (standing != null) {
                replaced.add(standing);
                if (standing.isReplicated()) {
                    replicated.add(standing.id);
                }
            }
        });
        replaced.stream()
                .filter(entity -> entity.owner == null)
                .toList()
                .forEach(entity -> world.destroy(entity, StopReason.RELEASED));
        streamer.removal.empty();
        // A stop hook may have taken one out of its group.
        replaced.forEach(entity -> world.destroy(entity, StopReason.RELEASED));
        return replicated;
    }

    /** The game may have changed its cells since the save. */
    private void reshape(Configuration.Shape shape) {
        try {
            streamer.configuration.reshape(shape);
        } catch (InputException e) {
            Log.warn("keeping the save's cellSize of " + Values.describe(manifest.cellSize) + ": " + e.getMessage());
        }
    }

    /** An entity that the game took out of the world since the save is back in its group now. */
    private void removeStrayBakedEntities() {
        for (LiveEntity entity : world.all()) {
            if (Ids.isLasting(entity.id) && !entity.isGone() && isStored(entity.id)) {
                world.destroy(entity, StopReason.RELEASED);
            }
        }
    }

    private boolean isStored(long id) {
        try {
            return parts.archive()
                    .call(shelves -> manifest.layers.stream()
                            .anyMatch(layer ->
                                    !shelves.holding(layer.contentShelf, id).isEmpty()));
        } catch (StoreException unreadable) {
            return true;
        }
    }
}
