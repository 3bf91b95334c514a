package dev.vicinity.internal.stream.procgen;

import dev.vicinity.internal.file.SaveNotes;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Values;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Keeps generators in step with saves, whose handles and cells are only right for the seeds that they were made with. */
public final class GeneratorSeeds {
    private final Manifest manifest;
    private final Map<String, Integer> generatorsSoFar = new HashMap<>();

    /** The seeds of the restored save, for the layers that have no generator yet. */
    private final Map<String, SaveNotes.Seed> awaited = new HashMap<>();

    public GeneratorSeeds(Manifest manifest) {
        this.manifest = manifest;
    }

    /** The number of a layer's next generator. A seed that does not fit the restored save is refused. */
    int numberFor(String layer, long seed) {
        SaveNotes.Seed saved = awaited.get(layer);
        if (saved != null && saved.value() != seed) {
            throw new InputException("the restored save has the seed " + saved.value() + " for the layer "
                    + Values.describe(layer) + ", not " + seed + ": use that, or clear the layer first");
        }
        return saved == null ? generatorsSoFar.getOrDefault(layer, 0) : saved.number();
    }

    void note(LayerGenerator generator) {
        awaited.remove(generator.layer.name);
        generatorsSoFar.merge(generator.layer.name, generator.seed().number() + 1, Math::max);
    }

    /** Forgets the restored seed of one layer, or of all for null. */
    public void forgetAwaited(@Nullable String layer) {
        awaited.keySet().removeIf(name -> layer == null || name.equals(layer));
    }

    public Map<String, SaveNotes.Seed> all() {
        Map<String, SaveNotes.Seed> all = new HashMap<>(awaited);
        generators().forEach(generator -> all.put(generator.layer.name, generator.seed()));
        return all;
    }

    public void check(Map<String, SaveNotes.Seed> saved, String fileName) {
        for (LayerGenerator generator : generators()) {
            SaveNotes.Seed seed = saved.get(generator.layer.name);
            if (seed != null && seed.value() != generator.seed().value()) {
                throw new InputException(fileName + " was saved with the seed " + seed.value() + " for the layer "
                        + Values.describe(generator.layer.name) + ", whose generator has the seed "
                        + generator.seed().value());
            }
        }
    }

    /** Takes the seeds of a save. The store must be empty. */
    public void restore(Map<String, SaveNotes.Seed> saved) {
        awaited.putAll(saved);
        for (LayerGenerator generator : generators()) {
            SaveNotes.Seed seed = saved.get(generator.layer.name);
            if (seed != null) {
                generator.renumber(seed.number());
                note(generator);
            }
        }
    }

    private List<LayerGenerator> generators() {
        return manifest.layers.stream()
                .map(LayerGenerator::of)
                .filter(Objects::nonNull)
                .toList();
    }
}
