package dev.vicinity.internal.stream.report;

import static java.util.Objects.requireNonNull;

import dev.vicinity.info.CellEvent;
import dev.vicinity.info.CellState;
import dev.vicinity.info.MapCell;
import dev.vicinity.internal.callback.Callbacks;
import dev.vicinity.internal.clock.Journeys;
import dev.vicinity.internal.clock.Timers;
import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.MisspeltFields;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.residency.Aim;
import dev.vicinity.internal.residency.Claim;
import dev.vicinity.internal.residency.Outlook;
import dev.vicinity.internal.residency.Place;
import dev.vicinity.internal.residency.Source;
import dev.vicinity.internal.space.Box;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Lattice;
import dev.vicinity.internal.store.StoreException;
import dev.vicinity.internal.stream.aim.Cooldowns;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.CellLoad;
import dev.vicinity.internal.stream.cell.Group;
import dev.vicinity.internal.stream.cell.Layer;
import dev.vicinity.internal.stream.cell.LiveProxy;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.internal.stream.cell.WideGroups;
import dev.vicinity.internal.stream.config.Configuration;
import dev.vicinity.internal.stream.edit.GroupFinder;
import dev.vicinity.internal.stream.memory.MemoryLimit;
import dev.vicinity.internal.stream.move.GroundLink;
import dev.vicinity.internal.stream.port.Authority;
import dev.vicinity.internal.stream.port.ScenePort;
import dev.vicinity.internal.stream.procgen.GeneratorCheck;
import dev.vicinity.internal.stream.procgen.LayerGenerator;
import dev.vicinity.internal.stream.report.CellFacts.Generation;
import dev.vicinity.internal.stream.report.CellFacts.Swap;
import dev.vicinity.internal.stream.source.Sources;
import dev.vicinity.record.Transform;
import dev.vicinity.record.Values;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Looks up the facts behind an explanation, a diagnosis or a map. It changes nothing. */
public final class FactFinder {
    /** The cell that an entity is filed in, and the place of its group's root, which is null for a part of a proxy. */
    public record EntityFacts(
            CellFacts cell,
            String name,
            @Nullable String key,
            @Nullable Transform root,
            boolean isRoot,
            double arrivesIn,
            double wakesIn) {}

    /** A square in a storey that has never held anything. */
    public record EmptySquare(Lattice lattice, CellKey key, int storey) implements Place {
        @Override
        public @Nullable Box content() {
            return null;
        }

        @Override
        public Box visibleBox() {
            return new Box();
        }
    }

    private final World world;
    private final ScenePort scene;
    private final Manifest manifest;
    private final Sources sources;
    private final Configuration configuration;
    private final GroundLink ground;
    private final Cooldowns cooldowns;
    private final MemoryLimit memory;
    private final GroupFinder finder;
    private final Timers timers;
    private final Journeys journeys;
    private final Callbacks callbacks;

    public FactFinder(
            World world,
            ScenePort scene,
            Manifest manifest,
            Sources sources,
            Configuration configuration,
            GroundLink ground,
            Cooldowns cooldowns,
            MemoryLimit memory,
            GroupFinder finder,
            Timers timers,
            Journeys journeys,
            Callbacks callbacks) {
        this.timers = timers;
        this.journeys = journeys;
        this.world = world;
        this.scene = scene;
        this.manifest = manifest;
        this.sources = sources;
        this.configuration = configuration;
        this.ground = ground;
        this.cooldowns = cooldowns;
        this.memory = memory;
        this.finder = finder;
        this.callbacks = callbacks;
    }

    public Authority authority() {
        return manifest.authority();
    }

    public Lattice lattice(String layer) {
        return manifest.lattice(layer);
    }

    /** What the rule would make of some sources, with or without the regions that are held. */
    public Outlook outlook(List<Source> given, boolean withRegions) {
        return new Outlook(configuration.rules(), given, withRegions ? sources.regions() : List.of());
    }

    /** The facts of one square. This may wait for a page of the manifest. */
    public CellFacts cell(String name, Lattice.Index index) {
        Layer layer = manifest.layers(name).stream()
                .filter(each -> each.storey == index.storey())
                .findFirst()
                .orElse(null);
        if (layer == null) {
            return factsOfEmpty(
                    name, new EmptySquare(lattice(name), index.key(), index.storey()), Generation.NO_GENERATOR, null);
        }
        try {
            Cell cell = manifest.find(layer, index.key());
            return cell == null
                    ? factsOfEmpty(name, layer.place(index.key()), generation(layer, index.key()), null)
                    : facts(cell);
        } catch (StoreException e) {
            return factsOfEmpty(name, layer.place(index.key()), Generation.NO_GENERATOR, StoreException.explain(e));
        }
    }

    /** The facts of an entity; null if it is in no cell. This may wait for the store. */
    public @Nullable EntityFacts entity(long id) {
        LiveEntity entity = world.get(id);
        if (entity == null) {
            GroupFinder.Found found = finder.byMember(id);
            if (found == null) {
                return null;
            }
            LogEntry entry = found.group().entry();
            LiveEntity stored = entityIn(entry, id);
            double arrivesIn = journeys.secondsLeft(entry.rootId() == id ? stored : entityIn(entry, entry.rootId()));
            Transform root = Double.isFinite(arrivesIn) ? finder.placeOf(entry) : entry.rootTransform();
            Lattice lattice = found.cell().lattice();
            // Whether a traveller stands depends on the cell that it has reached.
            CellFacts cell = Double.isFinite(arrivesIn)
                    ? cell(
                            found.cell().layer().name,
                            new Lattice.Index(lattice.square(root.x(), root.z()), lattice.storey(root.y())))
                    : facts(found.cell());
            return new EntityFacts(
                    cell,
                    stored.name(),
                    stored.key(),
                    root,
                    entry.rootId() == id,
                    arrivesIn,
                    timers.secondsLeft(stored));
        }
        if (entity.owner instanceof LiveProxy liveProxy) {
            return new EntityFacts(
                    facts(liveProxy.cell),
                    entity.name(),
                    null,
                    null,
                    false,
                    Double.POSITIVE_INFINITY,
                    Double.POSITIVE_INFINITY);
        }
        scene.pullMoves(entity);
        return entity.owner instanceof Group group
                ? new EntityFacts(
                        facts(group.cell()),
                        entity.name(),
                        entity.key(),
                        group.root.transform(),
                        group.root == entity,
                        Double.POSITIVE_INFINITY,
                        timers.secondsLeft(entity))
                : null;
    }

    /** What is wrong with each of the first few cells and pages that could not be read. */
    public List<String> failures(int most) {
        Stream<String> pages = manifest.withLevels().stream()
                .filter(layer -> layer.pages() != null && layer.pages().unreadablePages() > 0)
                .map(layer -> "part of the manifest of layer " + Values.describe(layer.name) + " cannot be read");
        return Stream.concat(
                        manifest.failed.stream()
                                .map(cell -> cell.describe() + " cannot be loaded (" + cell.faultCause() + ")"),
                        pages)
                .limit(most)
                .toList();
    }

    /** Null while there is no memory limit. */
    public MemoryLimit.@Nullable Cut memoryCut() {
        return memory.cut();
    }

    public List<String> avoidedBy(String layer) {
        LayerGenerator generator = generatorOf(layer);
        return generator == null ? List.of() : generator.sieve().layers();
    }

    public boolean hasGenerator(String layer) {
        return generatorOf(layer) != null;
    }

    /** Null if the layer has no generator, or an endless one. */
    public CellEvent.@Nullable Square generatorArea(String layer) {
        LayerGenerator generator = generatorOf(layer);
        return generator == null ? null : generator.area();
    }

    /** The squares that are wanted, and for which the layer's generator has failed, in order. */
    public List<CellKey> generatorFailures(String layer) {
        LayerGenerator generator = generatorOf(layer);
        return generator == null
                ? List.of()
                : generator.failed.keySet().stream().sorted().toList();
    }

    public String generatorError(String layer) {
        LayerGenerator generator = generatorOf(layer);
        return generator == null ? "" : generator.lastError();
    }

    /** The root that the layer's generator has put furthest from its cell, if any is far. */
    public GeneratorCheck.@Nullable Stray generatorStray(String layer) {
        LayerGenerator generator = generatorOf(layer);
        return generator == null ? null : generator.checks.furthest();
    }

    /** A cell that the layer's generator does not make the same twice. This may run the generator. */
    public @Nullable CellKey unrepeatableCell(String layer) {
        LayerGenerator generator = generatorOf(layer);
        return generator == null ? null : generator.checks.unrepeatable(world.relief, callbacks);
    }

    public List<MisspeltFields.Misspelling> misspeltFields() {
        return world.misspeltFields.all();
    }

    public Optional<WideGroups.Wide> widest(String name) {
        return manifest.layers(name).stream()
                .map(layer -> layer.wide.widest())
                .filter(Objects::nonNull)
                .max(Comparator.comparingDouble(WideGroups.Wide::reach));
    }

    /** Whether a cell of a layer has content that stands or is on its way. */
    public boolean anyWanted(String name) {
        return manifest.layers(name).stream()
                .anyMatch(layer -> layer.wantsContent()
                        || (layer.pages() != null && layer.pages().isFetching()));
    }

    /** The nearest cell within a radius that has content, or that a generator would fill. It may wait for the manifest. */
    public Optional<Place> nearestContent(String name, Claim from, double radius) {
        double x = from.reach().x();
        double z = from.reach().z();
        List<Place> places = new ArrayList<>();
        for (Layer layer : manifest.layers(name)) {
            layer.lines(layer.lattice().pagesAround(x, z, radius + layer.overhang())).stream()
                    .filter(line -> line.groups() > 0)
                    .forEach(line -> places.add(layer.place(line)));
            LayerGenerator generator = LayerGenerator.of(layer);
            if (generator != null) {
                CellEvent.Square area = generator.area();
                generator.around(
                        area == null ? x : Math.max(area.minX(), Math.min(x, area.maxX())),
                        area == null ? z : Math.max(area.minZ(), Math.min(z, area.maxZ())),
                        0,
                        key -> places.add(layer.place(key)));
            }
        }
        return places.stream()
                .filter(place -> from.distanceTo(place) <= radius)
                .min(Comparator.comparingDouble(from::distanceTo));
    }

    /** This never waits: the cells of an open world that no source is near show up in a later call. */
    public List<MapCell> map(CellEvent.Square area, @Nullable String name) {
        return manifest.layers(name).stream()
                .flatMap(layer -> new MapWindow(layer, area).cells().stream())
                .toList();
    }

    /** Whether {@code cells()} reports a cell as active. */
    static boolean isActive(Cell cell) {
        return cell.groups() > 0
                && cell.isFullyActive()
                && (cell.aim() == Aim.ACTIVE || cell.standing().activeReleasable() > 0);
    }

    private @Nullable LayerGenerator generatorOf(String name) {
        return manifest.layerNames().contains(name) ? LayerGenerator.of(manifest.layer(name)) : null;
    }

    private static Generation generation(Layer layer, CellKey key) {
        LayerGenerator generator = LayerGenerator.of(layer);
        if (generator == null) {
            return Generation.NO_GENERATOR;
        }
        if (generator.hasMade(key)) {
            return Generation.MADE;
        }
        return !generator.covers(key)
                ? Generation.OUTSIDE_AREA
                : generator.failed.containsKey(key) ? Generation.FAILED : Generation.NOT_YET;
    }

    private static CellFacts factsOfEmpty(String layer, Place place, Generation growth, @Nullable String fault) {
        CellState state = fault != null || growth == Generation.FAILED ? CellState.FAILED : CellState.RELEASED;
        return new CellFacts(
                layer,
                place,
                state,
                0,
                0,
                0,
                0,
                false,
                Aim.RELEASED,
                0,
                Swap.NONE,
                growth,
                false,
                true,
                false,
                false,
                fault);
    }

    private CellFacts facts(Cell cell) {
        CellLoad load = cell.load();
        return new CellFacts(
                cell.layer().name,
                cell,
                cell.groups() == 0 && !cell.hasFailed() ? CellState.RELEASED : cell.state(),
                cell.groups(),
                cell.standing().count(),
                cell.standing().parkedCount(),
                cell.standing().activeReleasable(),
                isActive(cell),
                cell.aim(),
                cooldowns.secondsLeft(cell),
                cell.isFrozen() ? Swap.GOING : cell.isMasked() ? Swap.COMING : Swap.NONE,
                generation(cell.layer(), cell.key()),
                cell.layer().showsProxyOver(cell.key()),
                ground.isSolid(cell),
                memory.isCut(cell),
                load != null && load.read().isUploading(),
                cell.faultCause());
    }

    private static LiveEntity entityIn(LogEntry entry, long id) {
        LiveEntity root = Group.build(entry, new RecordReader());
        LiveEntity each = root;
        while (each.id != id) {
            each = requireNonNull(each.next(root));
        }
        return each;
    }
}
