package dev.vicinity.internal.stream.save;

import dev.vicinity.internal.codec.DamagedDataException;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.file.ContentSource;
import dev.vicinity.internal.file.Header;
import dev.vicinity.internal.store.StoreException;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.internal.stream.persist.HeaderChecks;
import dev.vicinity.internal.stream.persist.OpenWorld;
import dev.vicinity.internal.stream.port.ScenePort;
import dev.vicinity.internal.stream.procgen.GeneratorSeeds;
import dev.vicinity.record.InputException;
import java.util.Objects;

/** Reads a save through, and refuses one that cannot be restored into the world as it is. */
public final class SaveReader {
    private final World world;
    private final ScenePort scene;
    private final Manifest manifest;
    private final GeneratorSeeds seeds;
    private final OpenWorld openWorld;
    private final HeaderChecks headerChecks;
    private final SavedRuns runs;

    public SaveReader(
            World world,
            ScenePort scene,
            Manifest manifest,
            GeneratorSeeds seeds,
            OpenWorld openWorld,
            HeaderChecks headerChecks,
            SavedRuns runs) {
        this.world = world;
        this.scene = scene;
        this.manifest = manifest;
        this.seeds = seeds;
        this.openWorld = openWorld;
        this.headerChecks = headerChecks;
        this.runs = runs;
    }

    SaveContents read(ContentSource file) {
        String name = file.name();
        checkWorld(name, file.header());
        checkWrap(name, file.header());
        SaveContents save;
        try {
            headerChecks.check(file.header());
            save = new SaveContents(file, world, scene, new SavedIds(world, runs, file.header()), runs);
        } catch (StoreException | DamagedDataException e) {
            throw new InputException(
                    name + " is damaged: " + String.valueOf(e.getMessage()).replace(name + ": ", ""));
        } catch (InputException e) {
            throw new InputException(name + " cannot be restored: " + e.getMessage());
        }
        seeds.check(save.notes.seeds(), name);
        return save;
    }

    private void checkWrap(String name, Header header) {
        if (header.torus().wraps() && manifest.hasGround()) {
            throw new InputException(name + " is a save of a map that wraps, which a world with terrain cannot");
        }
    }

    private void checkWorld(String name, Header header) {
        String open = Objects.requireNonNullElse(openWorld.contentHash(), "");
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
}
