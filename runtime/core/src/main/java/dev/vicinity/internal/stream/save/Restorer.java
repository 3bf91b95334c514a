package dev.vicinity.internal.stream.save;

import dev.vicinity.internal.clock.WorldClock;
import dev.vicinity.internal.codec.References;
import dev.vicinity.internal.component.ModuleTypes;
import dev.vicinity.internal.component.TypeTraits;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.file.ContentSource;
import dev.vicinity.internal.file.SharedBytes;
import dev.vicinity.internal.file.SharedStore;
import dev.vicinity.internal.store.Damage;
import dev.vicinity.internal.stream.edit.ContentRemover;
import dev.vicinity.internal.stream.keys.KeyKeeper;
import dev.vicinity.internal.stream.patch.PatchedSave;
import dev.vicinity.internal.stream.persist.FileCallLock;
import dev.vicinity.internal.stream.procgen.GeneratorSeeds;
import dev.vicinity.internal.text.Blob;
import dev.vicinity.patch.PatchReport;
import dev.vicinity.patch.Restored;
import dev.vicinity.record.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/** Restores a save: whole, or not at all. */
public final class Restorer {
    /** What the game is told, and the trees that stand but have not started. */
    private record Outcome(Restored restored, List<LiveEntity> tops) {}

    private final SharedStore shared;
    private final World world;
    private final WorldClock clock;
    private final KeyKeeper keyKeeper;
    private final GeneratorSeeds seeds;
    private final ContentRemover remover;
    private final FileCallLock lock;
    private final SaveReader saveReader;
    private final SaveWithoutNotes oldSaves;
    private final Function<SaveContents, Takeovers> newTakeovers;
    private final Function<SaveContents, TreeRestorer> newTrees;
    private final Function<SaveContents, LayerRestorer> newLayers;

    public Restorer(
            World world,
            WorldClock clock,
            KeyKeeper keyKeeper,
            GeneratorSeeds seeds,
            ContentRemover remover,
            FileCallLock lock,
            SaveReader saveReader,
            SaveWithoutNotes oldSaves,
            Function<SaveContents, Takeovers> newTakeovers,
            Function<SaveContents, TreeRestorer> newTrees,
            Function<SaveContents, LayerRestorer> newLayers,
            SharedStore shared) {
        this.shared = shared;
        this.world = world;
        this.clock = clock;
        this.keyKeeper = keyKeeper;
        this.seeds = seeds;
        this.remover = remover;
        this.lock = lock;
        this.saveReader = saveReader;
        this.oldSaves = oldSaves;
        this.newTakeovers = newTakeovers;
        this.newTrees = newTrees;
        this.newLayers = newLayers;
    }

    public Restored restore(Supplier<ContentSource> source) {
        Outcome outcome = lock.reset("restore", () -> read(source));
        outcome.tops().forEach(this::clearInput);
        outcome.tops().forEach(world.hooks::start);
        return outcome.restored();
    }

    private Outcome read(Supplier<ContentSource> source) {
        try (ContentSource file = source.get()) {
            Map<String, Blob> parts = Damage.refusing(file.name(), () -> SharedBytes.of(file));
            shared.offer(parts);
            return restore(saveReader.read(file), parts);
        }
    }

    private Outcome restore(SaveContents save, Map<String, Blob> parts) {
        SavedIds ids = save.ids;
        if (!save.holdsLoose) {
            oldSaves.findOwnEntities(save);
        }
        ids.reserve();
        Takeovers takeovers = newTakeovers.apply(save);
        TreeRestorer trees = newTrees.apply(save);
        Table data = save.data == null ? null : References.map(save.data, ids);
        PatchReport report = save.file instanceof PatchedSave patched ? patched.report(ids) : null;
        LayerRestorer layers = newLayers.apply(save);
        layers.stage();

        // From here on nothing is refused.
        remover.empty(takeovers::mustRemove);
        clock.set(save.time);
        shared.restore(parts);
        world.stamps.restore(save.stamps);
        seeds.restore(save.notes.seeds(), save.generatedIds);
        layers.restore();
        if (!save.holdsLoose) {
            oldSaves.removeLooseThatAreStored();
        }
        ids.revive();
        List<LiveEntity> tops = new ArrayList<>();
        keyKeeper.rebuild(() -> tops.addAll(trees.stand(takeovers.replicated())));
        keyKeeper.settle();
        return new Outcome(new Restored(data, report), tops);
    }

    /** Clears the input of the entities that a player may steer: all that are in no group, and in a group the sources. */
    private void clearInput(LiveEntity top) {
        for (LiveEntity each = top; each != null; each = each.next(top)) {
            if (each.owner == null || each.isSource()) {
                for (TypeTraits traits : ModuleTypes.WITH_INPUT) {
                    world.components.clearOffered(each, traits.type(), traits.inputFields());
                }
            }
        }
    }
}
