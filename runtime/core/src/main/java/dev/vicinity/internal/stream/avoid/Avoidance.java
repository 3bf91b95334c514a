package dev.vicinity.internal.stream.avoid;

import dev.vicinity.internal.entity.EntityListener;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.Relief;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.scatter.Scattering;
import dev.vicinity.internal.space.Box;
import dev.vicinity.internal.store.Archive;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.CellListener;
import dev.vicinity.internal.stream.cell.Group;
import dev.vicinity.internal.stream.cell.Layer;
import dev.vicinity.internal.stream.cell.Ledger;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.internal.stream.port.Budget;
import dev.vicinity.internal.stream.port.Phase;
import dev.vicinity.internal.stream.port.ScenePort;
import dev.vicinity.internal.stream.port.Step;
import dev.vicinity.internal.stream.procgen.CellMaker;
import dev.vicinity.internal.stream.procgen.GeneratedCellEvictor;
import dev.vicinity.internal.stream.procgen.Generators;
import dev.vicinity.option.GeneratorOptions;
import dev.vicinity.option.Scatter;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Values;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.DoubleSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adds scatters, and tells those that avoid layers where the content of those has changed. It listens only once there is one. */
public final class Avoidance implements Phase<Step>, CellListener, EntityListener {
    final AvoidedLayer.Parts parts;
    private final World world;
    private final Manifest manifest;
    private final Ledger ledger;
    private final Generators generators;
    private final GeneratedCellEvictor evictor;
    private final DoubleSupplier time;
    private final Map<String, Avoider> avoiders = new LinkedHashMap<>();
    private final Map<Layer, AvoidedLayer> layers = new LinkedHashMap<>();

    private Relief relief = Relief.NONE;
    private double timeOfLastStep = Double.NaN;
    private boolean listens;

    public Avoidance(
            World world,
            ScenePort scene,
            Archive archive,
            Manifest manifest,
            Ledger ledger,
            Generators generators,
            CellMaker maker,
            GeneratedCellEvictor evictor,
            DoubleSupplier time) {
        this.parts = new AvoidedLayer.Parts(manifest, archive, maker, new Outliner(scene, ledger.footprints));
        this.world = world;
        this.manifest = manifest;
        this.ledger = ledger;
        this.generators = generators;
        this.evictor = evictor;
        this.time = time;
    }

    public void addScatter(String layer, Scattering scatter, Scatter options, GeneratorOptions where) {
        if (options.avoid().isEmpty()) {
            generators.add(layer, scatter, (key, budget) -> scatter::suits, where);
            return;
        }
        refuseCircle(List.of(layer), options.avoid(), new HashSet<>());
        Avoider avoider = new Avoider(layer, scatter, options, this, evictor);
        generators.add(layer, scatter, avoider, where);
        avoiders.put(layer, avoider);
        if (!listens) {
            listens = true;
            manifest.listen(this);
            world.listen(this);
        }
    }

    @Override
    public boolean hasWork() {
        return !avoiders.isEmpty()
                && (relief != world.relief
                        || !avoidedNow().equals(layers.keySet())
                        || layers.values().stream().anyMatch(layer -> !layer.isCurrent() || layer.hasNews())
                        || (manifest.queues.isLoading()
                                && avoiders.values().stream().anyMatch(Avoider::hasDoubts)));
    }

    @Override
    public void run(Step step) {
        if (avoiders.isEmpty()) {
            return;
        }
        double now = time.getAsDouble();
        // No time passes in a flush, so nothing would ever come to rest.
        catchUp(now == timeOfLastStep ? Double.POSITIVE_INFINITY : now, step.budget);
        timeOfLastStep = now;
        if (manifest.queues.isLoading()) {
            List.copyOf(avoiders.values()).forEach(avoider -> step.notePrepared(avoider.recheck(step.budget)));
        }
    }

    @Override
    public void reviewed(Cell cell) {}

    @Override
    public void written(Cell cell) {
        AvoidedLayer layer = layers.get(cell.layer());
        if (layer != null) {
            layer.written(cell);
        }
    }

    @Override
    public void filed(Group group) {
        AvoidedLayer layer = layers.get(group.cell().layer());
        if (layer != null) {
            layer.live.changed(group, time.getAsDouble());
        }
    }

    @Override
    public void moved(LiveEntity entity) {
        if (entity.owner instanceof Group group && !layers.isEmpty() && !Outliner.walks(group.root.components())) {
            filed(group);
        }
    }

    @Override
    public void spawned(LiveEntity top) {
        parentChanged(top);
    }

    @Override
    public void destroying(LiveEntity top) {
        parentChanged(top);
    }

    @Override
    public void reparenting(LiveEntity entity) {
        parentChanged(entity);
    }

    @Override
    public void reparented(LiveEntity entity) {
        parentChanged(entity);
    }

    @Override
    public void componentChanged(LiveEntity entity, String type) {
        if (entity.owner instanceof Group group
                && layers.containsKey(group.cell().layer())
                && Outliner.heeds(type)) {
            filed(group);
        }
    }

    /** Takes in all changes so far, waiting for the worker. */
    void catchUp() {
        catchUp(Double.POSITIVE_INFINITY, Budget.unlimited());
    }

    List<AvoidedLayer> layersNamed(List<String> names) {
        return layers.values().stream()
                .filter(each -> names.contains(each.layer.name))
                .toList();
    }

    void remove(Avoider avoider) {
        avoiders.remove(avoider.layer, avoider);
        layers.keySet().retainAll(avoidedNow());
    }

    private void parentChanged(LiveEntity child) {
        LiveEntity parent = child.parent();
        if (parent != null) {
            moved(parent);
        }
    }

    private void refuseCircle(List<String> path, List<String> next, Set<String> seen) {
        for (String name : next) {
            List<String> longer = Stream.concat(path.stream(), Stream.of(name)).toList();
            if (name.equals(path.get(0))) {
                throw new InputException(
                                path.size() == 1
                                        ? "a layer cannot avoid itself: spacing keeps its copies apart"
                                        : "layers cannot avoid each other in a circle: "
                                                + longer.stream()
                                                        .map(Values::describe)
                                                        .collect(Collectors.joining(" avoids ")))
                        .in("avoid");
            }
            Avoider other = avoiders.get(name);
            if (other != null && seen.add(name)) {
                refuseCircle(longer, other.layers(), seen);
            }
        }
    }

    private Set<Layer> avoidedNow() {
        Set<Layer> all = new LinkedHashSet<>();
        avoiders.values().forEach(avoider -> avoider.layers().forEach(name -> all.addAll(manifest.layers(name))));
        return all;
    }

    private void catchUp(double now, Budget budget) {
        followLayers();
        if (relief != world.relief) {
            relief = world.relief;
            layers.keySet().forEach(layer -> regenerated(layer, null));
        }
        avoiders.forEach(
                (name, avoider) -> avoider.doubtLateAnswers(square -> regenerated(manifest.layer(name), square)));
        for (AvoidedLayer each : layers.values()) {
            each.catchUp(now, budget, area -> changed(each.layer.name, area));
        }
    }

    private void followLayers() {
        Set<Layer> now = avoidedNow();
        Set<String> changed = new LinkedHashSet<>();
        layers.values().removeIf(each -> {
            boolean goes = !each.isCurrent() || !now.contains(each.layer);
            if (goes) {
                changed.add(each.layer.name);
            }
            return goes;
        });
        for (Layer layer : now) {
            if (!layers.containsKey(layer)) {
                AvoidedLayer fresh = new AvoidedLayer(layer, parts);
                layers.put(layer, fresh);
                ledger.existing(layer).stream()
                        .filter(Group::isDirty)
                        .forEach(group -> fresh.live.changed(group, -Double.MAX_VALUE));
                changed.add(layer.name);
            }
        }
        changed.forEach(name -> changed(name, null));
    }

    /** The outlines of a layer may have changed in an area, or anywhere for null. */
    private void changed(String name, @Nullable Box area) {
        if (area != null && area.isEmpty()) {
            return;
        }
        for (Avoider avoider : avoiders.values()) {
            if (avoider.layers().contains(name)) {
                regenerated(manifest.layer(avoider.layer), avoider.doubt(area));
            }
        }
    }

    /** A layer's generator, if it has one, may now make other roots in an area, or anywhere for null. */
    private void regenerated(Layer layer, @Nullable Box area) {
        AvoidedLayer avoided = layers.get(layer);
        if (avoided != null && layer.generator() != null) {
            changed(layer.name, avoided.regenerated(area));
        }
    }
}
