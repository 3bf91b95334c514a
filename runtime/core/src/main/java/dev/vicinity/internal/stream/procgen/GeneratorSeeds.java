package dev.vicinity.internal.stream.procgen;

import dev.vicinity.internal.file.SaveNotes;
import dev.vicinity.internal.generate.GeneratedIds;
import dev.vicinity.internal.generate.HandleCells;
import dev.vicinity.internal.generate.Travels;
import dev.vicinity.internal.reference.IdSet;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.record.IncompatibleFileException;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Values;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Keeps generators in step with saves, whose handles and cells are only right for the seeds that they were made with. */
public final class GeneratorSeeds {
    private record Kept(long seed, int number, GeneratedIds ids) {}

    final TakenIds taken;

    private final Manifest manifest;

    /** By layer. They outlast a generator, so that one which takes its place finds the entities of the same handles. */
    private final Map<String, Kept> kept = new HashMap<>();

    /** The seeds of the restored save, for the layers that have no generator yet. */
    private final Map<String, SaveNotes.Seed> awaited = new HashMap<>();

    private final HandleCells handleCells = new HandleCells();

    public GeneratorSeeds(Manifest manifest, TakenIds taken) {
        this.manifest = manifest;
        this.taken = taken;
    }

    /** The ids of a new generator. A seed that does not fit the restored save is refused. */
    void giveIds(LayerGenerator generator) {
        String layer = generator.layer.name;
        long seed = generator.seed().value();
        SaveNotes.Seed saved = awaited.get(layer);
        if (saved != null && saved.value() != seed) {
            throw new InputException("the restored save has the seed " + saved.value() + " for the layer "
                    + Values.describe(layer) + ", not " + seed + ": use that, or clear the layer first");
        }
        adopt(generator, saved == null ? generator.seed() : saved);
        awaited.remove(layer);
    }

    /** Takes those of a world that is opened. */
    public void addHandleCells(HandleCells cells) {
        cells.forEach(handleCells::put);
    }

    /** Null unless a world that was open had a handle to that generated entity. */
    public @Nullable CellKey cellOfHandle(long id) {
        return handleCells.of(id);
    }

    /** Has the handles in a save found from afar, though it is not restored. */
    public void addTravels(Map<String, SaveNotes.Seed> saved) {
        Map<String, SaveNotes.Seed> others = new HashMap<>(saved);
        for (LayerGenerator generator : generators()) {
            SaveNotes.Seed seed = others.remove(generator.layer.name);
            if (seed != null && seed.value() == generator.seed().value()) {
                generator.ids.addTravels(seed.travels());
            }
        }
        others.forEach(this::idsWithTravels);
    }

    /** Forgets the restored seed of one layer, or of all for null. */
    public void forgetAwaited(@Nullable String layer) {
        awaited.keySet().removeIf(name -> layer == null || name.equals(layer));
    }

    /** Where the generators have been only serves to find the entities of handles, so a save with none leaves that out. */
    public Map<String, SaveNotes.Seed> all(boolean withTravels) {
        // The game may have copied a handle from a world whose next release lacks it.
        generators().forEach(generator -> handleCells.forEach(generator.ids::noteHandle));
        Map<String, SaveNotes.Seed> all = new HashMap<>(awaited);
        generators().forEach(generator -> all.put(generator.layer.name, generator.seedToSave()));
        if (!withTravels) {
            all.replaceAll((layer, seed) -> new SaveNotes.Seed(seed.value(), seed.number(), Travels.NONE));
        }
        return all;
    }

    public void check(Map<String, SaveNotes.Seed> saved, String fileName) {
        for (LayerGenerator generator : generators()) {
            SaveNotes.Seed seed = saved.get(generator.layer.name);
            if (seed != null && seed.value() != generator.seed().value()) {
                throw new IncompatibleFileException(
                        fileName + " was saved with the seed " + seed.value() + " for the layer "
                                + Values.describe(generator.layer.name) + ", whose generator has the seed "
                                + generator.seed().value());
            }
        }
    }

    /** Takes the seeds of a save, and the generated ids in it. The store must be empty. */
    public void restore(Map<String, SaveNotes.Seed> saved, IdSet generatedIds) {
        awaited.putAll(saved);
        taken.restore(generatedIds);
        addTravels(saved);
        for (LayerGenerator generator : generators()) {
            SaveNotes.Seed seed = saved.get(generator.layer.name);
            if (seed != null) {
                adopt(generator, seed);
                awaited.remove(generator.layer.name);
            }
        }
    }

    private void adopt(LayerGenerator generator, SaveNotes.Seed seed) {
        generator.use(seed.number(), idsWithTravels(generator.layer.name, seed));
    }

    private GeneratedIds idsWithTravels(String layer, SaveNotes.Seed seed) {
        Kept last = kept.get(layer);
        if (last == null || last.seed != seed.value() || last.number != seed.number()) {
            last = new Kept(seed.value(), seed.number(), LayerGenerator.ids(layer, seed.value(), seed.number()));
            kept.put(layer, last);
        }
        last.ids.addTravels(seed.travels());
        return last.ids;
    }

    private List<LayerGenerator> generators() {
        return manifest.layers.stream()
                .map(LayerGenerator::of)
                .filter(Objects::nonNull)
                .toList();
    }
}
