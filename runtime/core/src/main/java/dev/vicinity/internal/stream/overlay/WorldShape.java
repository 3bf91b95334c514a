package dev.vicinity.internal.stream.overlay;

import dev.vicinity.internal.file.ContentSource;
import dev.vicinity.internal.residency.LayerRule;
import dev.vicinity.internal.residency.Rulebook;
import dev.vicinity.internal.space.Cut;
import dev.vicinity.internal.space.Lattice;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.internal.stream.config.Configuration;
import dev.vicinity.internal.stream.edit.ContentRemover;
import dev.vicinity.internal.stream.move.LayerSwaps;
import dev.vicinity.internal.stream.persist.OpenWorld;
import dev.vicinity.internal.stream.procgen.LayerGenerator;
import dev.vicinity.option.LayerState;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Values;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** What processes must agree on to mean the same by a cell: the grid, and each layer's cut, seed and state. */
public final class WorldShape {
    private final Manifest manifest;
    private final Configuration configuration;
    private final LayerSwaps swaps;
    private final ContentRemover remover;
    private final OpenWorld openWorld;

    public WorldShape(
            Manifest manifest,
            Configuration configuration,
            LayerSwaps swaps,
            ContentRemover remover,
            OpenWorld openWorld) {
        this.manifest = manifest;
        this.configuration = configuration;
        this.swaps = swaps;
        this.remover = remover;
        this.openWorld = openWorld;
    }

    /** A layer as far as another process needs it. {@code seed} is empty if it has no generator. */
    public record OfLayer(String name, Cut cut, String seed, boolean cleared, LayerState state) {}

    /** Empty if no world file is open. */
    public String contentHash() {
        return Objects.requireNonNullElse(openWorld.contentHash(), "");
    }

    /** Whether a layer, or one that it is under, is of one side alone. */
    public boolean hasSide(String layer) {
        Rulebook rules = configuration.rules();
        return rules.lineage(layer).stream().anyMatch(name -> rules.layer(name).side() != null);
    }

    public List<OfLayer> layers() {
        return manifest.layerNames().stream().map(this::describe).toList();
    }

    /** The state that a layer has in the world file, which for any other is activated. */
    public LayerState bakedState(String layer) {
        ContentSource file = openWorld.file();
        return Stream.ofNullable(file)
                .flatMap(open -> open.header().layers().stream())
                .filter(baked -> baked.name().equals(layer))
                .map(baked -> baked.rule().state())
                .findFirst()
                .orElse(LayerState.ACTIVATED);
    }

    /** Takes another process's grid and cuts, and clears the world file's layers that it has cleared. */
    public void adopt(Lattice grid, List<OfLayer> theirs) {
        Map<String, Cut> cuts = new HashMap<>(configuration.shape().cuts());
        for (OfLayer layer : theirs) {
            String seed = describe(layer.name).seed;
            if (!seed.isEmpty() && !layer.seed.isEmpty() && !seed.equals(layer.seed)) {
                throw new InputException("the layer " + Values.describe(layer.name) + " is generated with the seed "
                        + seed + " here, and " + layer.seed + " there");
            }
            cuts.put(layer.name, layer.cut);
        }
        configuration.reshape(new Configuration.Shape(grid, cuts));
        for (OfLayer layer : theirs) {
            if (layer.cleared != describe(layer.name).cleared) {
                remover.emptyLayer(layer.name);
                manifest.layers(layer.name).stream()
                        .filter(storey -> !layer.cleared && openWorld.numberOf(storey.name, storey.storey) >= 0)
                        .forEach(openWorld::mount);
            }
        }
    }

    /** Gives layers states. One that goes off as one of like cells comes on is swapped with it, so that no hole shows. */
    public void setStates(Map<String, LayerState> states) {
        List<String> going = turning(states, LayerState.ACTIVATED, LayerState.UNLOADED);
        List<String> coming = turning(states, LayerState.UNLOADED, LayerState.ACTIVATED);
        if (going.size() == 1 && coming.size() == 1) {
            try {
                swaps.swap(going.get(0), coming.get(0));
            } catch (InputException notAlike) {
                // They change at once instead.
            }
        }
        states.forEach(configuration::setState);
    }

    private List<String> turning(Map<String, LayerState> states, LayerState from, LayerState to) {
        return states.keySet().stream()
                .filter(name -> configuration.rule(name).state() == from && states.get(name) == to)
                .toList();
    }

    private OfLayer describe(String name) {
        LayerGenerator generator = LayerGenerator.of(manifest.layer(name));
        LayerRule rule = configuration.rule(name);
        boolean cleared = manifest.layers(name).stream()
                .anyMatch(storey -> storey.pages() == null && openWorld.numberOf(name, storey.storey) >= 0);
        return new OfLayer(
                name, rule.cut(), generator == null ? "" : Long.toString(generator.seedValue()), cleared, rule.state());
    }
}
