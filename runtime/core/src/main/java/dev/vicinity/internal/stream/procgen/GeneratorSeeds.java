package dev.vicinity.internal.stream.procgen;

import dev.vicinity.internal.callback.Callbacks;
import dev.vicinity.internal.file.SaveNotes;
import dev.vicinity.internal.generate.Travels;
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
    private record IdSet(String layer, long seed, int number) {}

    private final Manifest manifest;
    private final Map<IdSet, MadeCells> made = new HashMap<>();

    /** The seeds of the restored save, for the layers that have no generator yet. */
    private final Map<String, SaveNotes.Seed> awaited = new HashMap<>();

    public GeneratorSeeds(Manifest manifest) {
        this.manifest = manifest;
    }

    /**
     * Gives a new generator the ids of the restored save, or else the first set whose handles it leaves true. A seed that does not fit
     * the save is refused. It may run the generator.
     */
    void number(LayerGenerator generator, Callbacks callbacks) {
        String layer = generator.layer.name;
        long seed = generator.seed().value();
        SaveNotes.Seed saved = awaited.get(layer);
        if (saved != null && saved.value() != seed) {
            throw new InputException("the restored save has the seed " + saved.value() + " for the layer "
                    + Values.describe(layer) + ", not " + seed + ": use that, or clear the layer first");
        }
        if (saved != null) {
            adopt(generator, saved);
            awaited.remove(layer);
            return;
        }
        int number = 0;
        while (!fits(generator, madeUnder(layer, seed, number), callbacks)) {
            number++;
        }
        generator.renumber(number, madeUnder(layer, seed, number));
    }

    /** Forgets the restored seed of one layer, or of all for null. */
    public void forgetAwaited(@Nullable String layer) {
        awaited.keySet().removeIf(name -> layer == null || name.equals(layer));
    }

    /** Where the generators have been only serves to find the entities of handles, so a save with none leaves that out. */
    public Map<String, SaveNotes.Seed> all(boolean withTravels) {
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

    /** Takes the seeds of a save. The store must be empty. */
    public void restore(Map<String, SaveNotes.Seed> saved) {
        awaited.putAll(saved);
        saved.forEach(
                (layer, seed) -> madeUnder(layer, seed.value(), seed.number()).loseTrack());
        for (LayerGenerator generator : generators()) {
            SaveNotes.Seed seed = saved.get(generator.layer.name);
            if (seed != null) {
                adopt(generator, seed);
                awaited.remove(generator.layer.name);
            }
        }
    }

    private void adopt(LayerGenerator generator, SaveNotes.Seed saved) {
        generator.renumber(saved.number(), madeUnder(generator.layer.name, saved.value(), saved.number()));
        generator.ids.addTravels(saved.travels());
    }

    private MadeCells madeUnder(String layer, long seed, int number) {
        return made.computeIfAbsent(new IdSet(layer, seed, number), unused -> new MadeCells());
    }

    private static boolean fits(LayerGenerator generator, MadeCells earlier, Callbacks callbacks) {
        boolean[] fits = {false};
        try {
            callbacks.enclose(() -> fits[0] = earlier.fit(generator::makeAside));
        } catch (RuntimeException reportedOnceTheCellIsWanted) {
            return false;
        }
        return fits[0];
    }

    private List<LayerGenerator> generators() {
        return manifest.layers.stream()
                .map(LayerGenerator::of)
                .filter(Objects::nonNull)
                .toList();
    }
}
