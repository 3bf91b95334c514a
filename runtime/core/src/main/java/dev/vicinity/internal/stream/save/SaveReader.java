package dev.vicinity.internal.stream.save;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.codec.DamagedDataException;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.codec.References;
import dev.vicinity.internal.component.Versions;
import dev.vicinity.internal.entity.Ids;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.file.ContentSource;
import dev.vicinity.internal.file.Header;
import dev.vicinity.internal.file.SaveNotes;
import dev.vicinity.internal.file.Section;
import dev.vicinity.internal.store.Damage;
import dev.vicinity.internal.store.StoreException;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.internal.stream.patch.MigratedSave;
import dev.vicinity.internal.stream.patch.PatchedSave;
import dev.vicinity.internal.stream.persist.HeaderChecks;
import dev.vicinity.internal.stream.persist.OpenWorld;
import dev.vicinity.internal.stream.port.ScenePort;
import dev.vicinity.internal.stream.procgen.GeneratorSeeds;
import dev.vicinity.patch.SaveInfo;
import dev.vicinity.record.IncompatibleFileException;
import dev.vicinity.record.InputException;
import java.util.Objects;
import java.util.function.LongUnaryOperator;

/** Reads a save through, and refuses one that cannot be restored into the world as it is. */
public final class SaveReader {
    /** Merges a save with a later release of its world. */
    public interface Patcher {
        PatchedSave patch(ContentSource save, SaveNotes notes, ContentSource world);
    }

    private final World world;
    private final ScenePort scene;
    private final Manifest manifest;
    private final GeneratorSeeds seeds;
    private final OpenWorld openWorld;
    private final HeaderChecks headerChecks;
    private final SavedRuns runs;

    private final Patcher patcher;

    public SaveReader(
            World world,
            ScenePort scene,
            Manifest manifest,
            GeneratorSeeds seeds,
            OpenWorld openWorld,
            HeaderChecks headerChecks,
            SavedRuns runs,
            Patcher patcher) {
        this.patcher = patcher;
        this.world = world;
        this.scene = scene;
        this.manifest = manifest;
        this.seeds = seeds;
        this.openWorld = openWorld;
        this.headerChecks = headerChecks;
        this.runs = runs;
    }

    SaveContents read(ContentSource given) {
        SaveNotes notes = notesOf(given);
        check(given, notes);
        try {
            if (isOfAnAncestor(given.header())) {
                PatchedSave patched = patcher.patch(given, notes, requireNonNull(openWorld.file()));
                return contents(patched, patched.notes());
            }
            Versions versions = world.types.versions;
            return contents(versions.anyRaised() ? new MigratedSave(given, versions) : given, notes);
        } catch (StoreException | DamagedDataException e) {
            throw Damage.of(given.name(), e);
        } catch (InputException e) {
            throw new IncompatibleFileException(given.name() + " cannot be restored: " + e.getMessage());
        }
    }

    private SaveContents contents(ContentSource file, SaveNotes notes) {
        headerChecks.check(file.header());
        return new SaveContents(file, notes, world, scene, new SavedIds(world, runs, file.header()), runs);
    }

    /** It reads only the header, the notes and the game's data. */
    public SaveInfo inspect(ContentSource file) {
        Header header = file.header();
        byte[] bytes = Damage.refusing(file.name(), () -> file.section(Section.DATA));
        SaveNotes notes = notesOf(file);
        String reason = null;
        try {
            check(file, notes);
        } catch (InputException e) {
            reason = e.getMessage();
        }
        seeds.addTravels(notes.seeds());
        boolean isOfThisWorld = reason == null
                && (!header.contentHash().isEmpty() || notes.lastWorld().equals(world.editions.currentHash()));
        LongUnaryOperator ids =
                id -> (Ids.isLasting(id) ? isOfThisWorld : header.run().equals(runs.current)) ? id : Ids.ofNothing(id);
        return new SaveInfo(
                bytes.length == 0
                        ? null
                        : References.map(Damage.refusing(file.name(), () -> RecordReader.table(bytes)), ids),
                header.contentHash().isEmpty() ? null : header.contentHash(),
                reason == null,
                isOfAnAncestor(header),
                reason);
    }

    private void check(ContentSource file, SaveNotes notes) {
        if (!isOfAnAncestor(file.header())) {
            checkWorld(file.name(), file.header());
            checkWrap(file.name(), file.header());
        }
        seeds.check(notes.seeds(), file.name());
    }

    private boolean isOfAnAncestor(Header save) {
        return !save.contentHash().equals(openWorld.contentHash())
                && openWorld.ancestors().include(save.contentHash());
    }

    private static SaveNotes notesOf(ContentSource file) {
        return Damage.refusing(file.name(), () -> SaveNotes.of(file));
    }

    private void checkWrap(String name, Header header) {
        if (header.torus().wraps() && manifest.hasGround()) {
            throw new IncompatibleFileException(
                    name + " is a save of a map that wraps, which a world with terrain cannot");
        }
    }

    private void checkWorld(String name, Header header) {
        String open = Objects.requireNonNullElse(openWorld.contentHash(), "");
        if (!header.contentHash().equals(open)
                || (!open.isEmpty() && !header.grid().equals(manifest.grid()))) {
            throw new IncompatibleFileException(
                    name
                            + (header.contentHash().isEmpty()
                                    ? " was saved with no world open"
                                    : " is a save of the world " + header.contentHash())
                            + (open.isEmpty() ? ", but no world is open" : ", but the open world is " + open)
                            + (open.isEmpty() || header.contentHash().isEmpty()
                                    ? ""
                                    : ". If this is a later release of that world, bake it with the earlier file as its previous"));
        }
    }
}
