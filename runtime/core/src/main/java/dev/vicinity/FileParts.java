package dev.vicinity;

import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.file.Section;
import dev.vicinity.internal.prefab.note.NoteTaker;
import dev.vicinity.internal.render.Scene;
import dev.vicinity.internal.stamp.SavedStamps;
import dev.vicinity.internal.store.Archive;
import dev.vicinity.internal.stream.bake.Baker;
import dev.vicinity.internal.stream.bake.LostHandles;
import dev.vicinity.internal.stream.bake.WorldWriter;
import dev.vicinity.internal.stream.cell.Ledger;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.internal.stream.paging.LayerPages;
import dev.vicinity.internal.stream.patch.SavePatcher;
import dev.vicinity.internal.stream.persist.FileCallLock;
import dev.vicinity.internal.stream.persist.HeaderChecks;
import dev.vicinity.internal.stream.persist.IdReissuer;
import dev.vicinity.internal.stream.persist.OpenWorld;
import dev.vicinity.internal.stream.persist.WorldOpener;
import dev.vicinity.internal.stream.save.ComponentHistory;
import dev.vicinity.internal.stream.save.LayerRestorer;
import dev.vicinity.internal.stream.save.Restorer;
import dev.vicinity.internal.stream.save.SaveReader;
import dev.vicinity.internal.stream.save.SaveTaker;
import dev.vicinity.internal.stream.save.SaveWithoutNotes;
import dev.vicinity.internal.stream.save.SavedRuns;
import dev.vicinity.internal.stream.save.Saver;
import dev.vicinity.internal.stream.save.Takeovers;
import dev.vicinity.internal.stream.save.TreeRestorer;

/** The parts of a {@link Kernel} that open, bake, save and restore files. They are built once it has those that they use. */
final class FileParts {
    final FileCallLock lock;
    final OpenWorld openWorld;
    final WorldOpener opener;
    final Baker baker;
    final Saver saver;
    final SaveReader saveReader;
    final Restorer restorer;
    final ComponentHistory componentHistory;
    final SaveTaker taker;

    FileParts(Kernel kernel) {

        World world = kernel.world;
        Scene scene = kernel.scene;
        Archive archive = kernel.archive;
        Manifest manifest = kernel.manifest;
        Ledger ledger = kernel.ledger;
        lock = new FileCallLock(call -> manifest.authority().beforeReset(call));
        HeaderChecks headerChecks = new HeaderChecks(scene, manifest);
        openWorld = new OpenWorld(
                scene,
                archive,
                manifest,
                kernel.configuration,
                kernel.pyramids,
                ledger::away,
                (layer, file, number) ->
                        new LayerPages(archive, kernel.reader, manifest, kernel.faults, layer, file, number));
        opener = new WorldOpener(
                world,
                kernel.worldClock,
                manifest,
                ledger,
                openWorld,
                lock,
                headerChecks,
                new IdReissuer(world, scene, ledger.encoder),
                kernel.keys,
                kernel.keyChecks,
                kernel.keyKeeper,
                kernel.configuration,
                kernel.remover,
                kernel.seeds,
                scene.shared());
        baker = new Baker(
                world,
                archive,
                manifest,
                ledger,
                new WorldWriter(
                        world,
                        kernel.worldClock,
                        scene,
                        kernel.assets.cache,
                        manifest,
                        kernel.configuration,
                        () -> new NoteTaker(kernel.prefabs, openWorld.file()),
                        kernel.progress),
                kernel.generators,
                new LostHandles(world, archive, kernel.finder, kernel.seeds),
                openWorld,
                kernel.ground,
                scene.shared());
        SavedRuns runs = new SavedRuns();
        componentHistory = new ComponentHistory(world, kernel.worldClock, () -> kernel.time);
        taker = new SaveTaker(
                world,
                kernel.worldClock,
                scene,
                manifest,
                ledger,
                runs,
                kernel.configuration,
                openWorld,
                kernel.seeds,
                componentHistory);
        saver = new Saver(taker, archive, lock, scene.shared());
        saveReader = new SaveReader(
                world,
                scene,
                manifest,
                kernel.seeds,
                openWorld,
                headerChecks,
                runs,
                (save, notes, file) -> new SavePatcher(
                                save,
                                notes,
                                file,
                                archive,
                                ledger,
                                kernel.ground.reliefAfter(SavedStamps.decode(save.section(Section.STAMPS))),
                                world.types.versions)
                        .patch());
        restorer = new Restorer(
                world,
                kernel.worldClock,
                kernel.keyKeeper,
                kernel.seeds,
                kernel.remover,
                lock,
                saveReader,
                new SaveWithoutNotes(world, archive, manifest, kernel.treeRemover),
                save -> new Takeovers(world, kernel.finder, runs, save),
                save -> new TreeRestorer(
                        world, scene, ledger, kernel.membership, kernel.finder, runs, componentHistory, save),
                save -> new LayerRestorer(
                        scene,
                        archive,
                        manifest,
                        ledger,
                        kernel.configuration,
                        kernel.pyramids,
                        kernel.proxyEditor,
                        openWorld,
                        save),
                scene.shared());
    }
}
