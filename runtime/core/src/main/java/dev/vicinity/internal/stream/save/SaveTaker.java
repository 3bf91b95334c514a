package dev.vicinity.internal.stream.save;

import dev.vicinity.internal.clock.WorldClock;
import dev.vicinity.internal.codec.RecordWriter;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.file.ContentSource;
import dev.vicinity.internal.file.Header;
import dev.vicinity.internal.file.LayerHeader;
import dev.vicinity.internal.file.SaveHistory;
import dev.vicinity.internal.file.SaveNotes;
import dev.vicinity.internal.file.Section;
import dev.vicinity.internal.residency.LayerRule;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.Derivation;
import dev.vicinity.internal.stream.cell.Group;
import dev.vicinity.internal.stream.cell.Layer;
import dev.vicinity.internal.stream.cell.Ledger;
import dev.vicinity.internal.stream.cell.LiveProxy;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.internal.stream.config.Configuration;
import dev.vicinity.internal.stream.persist.CellSnapshot;
import dev.vicinity.internal.stream.persist.LayerSnapshot;
import dev.vicinity.internal.stream.persist.OpenWorld;
import dev.vicinity.internal.stream.port.ScenePort;
import dev.vicinity.internal.stream.procgen.GeneratorSeeds;
import dev.vicinity.option.LayerState;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Limits;
import dev.vicinity.record.Table;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes what differs from the open world as a save. It reads nothing from the store. */
public final class SaveTaker {
    private final World world;
    private final WorldClock clock;
    private final ScenePort scene;
    private final Manifest manifest;
    private final Ledger ledger;
    private final SavedRuns runs;
    private final Configuration configuration;
    private final OpenWorld openWorld;
    private final GeneratorSeeds seeds;
    private final ComponentHistory components;

    public SaveTaker(
            World world,
            WorldClock clock,
            ScenePort scene,
            Manifest manifest,
            Ledger ledger,
            SavedRuns runs,
            Configuration configuration,
            OpenWorld openWorld,
            GeneratorSeeds seeds,
            ComponentHistory components) {
        this.components = components;
        this.world = world;
        this.clock = clock;
        this.scene = scene;
        this.manifest = manifest;
        this.ledger = ledger;
        this.runs = runs;
        this.configuration = configuration;
        this.openWorld = openWorld;
        this.seeds = seeds;
    }

    /** This runs the {@code save} hooks. */
    SaveSnapshot take(@Nullable Table data, List<LiveEntity> included) {
        for (LiveEntity entity : included) {
            if (entity.owner instanceof LiveProxy) {
                throw new InputException("entity " + entity.id + " is part of a proxy").in("include");
            }
            if (entity.treeSize() > Limits.GROUP_ENTITIES) {
                throw Limits.tooManyEntities().in("include");
            }
        }

        world.hooks.save(Stream.concat(
                existing().flatMap(Group::members),
                new SavedTrees(world, ledger.encoder, included).entities().stream()));
        scene.pullMoves();
        ledger.storeChanges();
        List<Group> standing = existing().filter(SaveTaker::standsAtOnce).toList();
        SavedTrees trees = new SavedTrees(world, ledger.encoder, included);
        Map<Section, byte[]> sections = new TreeMap<>(Comparator.comparing(Section::name));
        sections.putAll(trees.encode());

        sections.put(Section.HISTORY, history(trees.entities()).encode());
        sections.put(Section.DATA, data == null ? new byte[0] : RecordWriter.table(data));
        List<List<CellSnapshot>> cells = new ArrayList<>();
        List<LayerHeader> headers = new ArrayList<>();
        // A restore looks for the groups that stand at once as it would for a handle.
        boolean holdsHandles = !standing.isEmpty()
                || (data != null && data.refersToEntities())
                || trees.entities().stream()
                        .anyMatch(entity -> entity.attributes().refersToEntities()
                                || entity.components().refersToEntities());
        for (Layer layer : manifest.layers(null)) {
            LayerSnapshot changed = new LayerSnapshot(manifest, ledger, layer, Cell::isChanged);
            holdsHandles |= ledger.logs.anyReferences() || changed.haveFreshReferences();
            cells.add(changed);
            headers.add(header(layer));
        }
        sections.put(
                Section.NOTES,
                trees.notes(runs, standing, seeds.all(holdsHandles)).encode());
        sections.put(Section.CLOCK, clock.encode());
        sections.put(Section.STAMPS, world.stamps.save());
        Header header = header(
                headers,
                standing.stream().map(group -> new EntityRef(group.root.id)).toList());
        return new SaveSnapshot(header, sections, cells, world.relief);
    }

    /** A save with no cell, no tree and no data. Its cost does not grow with the world, and it runs no hook. */
    SaveSnapshot takeOutline(List<EntityRef> standing) {
        Map<Section, byte[]> sections = new TreeMap<>(Comparator.comparing(Section::name));
        sections.put(Section.HISTORY, history(List.of()).encode());
        sections.put(Section.CLOCK, clock.encode());
        sections.put(Section.STAMPS, world.stamps.save());
        return new SaveSnapshot(
                header(manifest.layers(null).stream().map(this::header).toList(), standing),
                sections,
                List.of(),
                world.relief);
    }

    /** The notes of a save that has no tree. */
    SaveNotes takeBareNotes() {
        return new SaveNotes(
                List.of(), Map.of(), Map.of(), List.of(), seeds.all(true), world.editions.currentHash(), true);
    }

    private Header header(List<LayerHeader> layers, List<EntityRef> standing) {
        Derivation ofNewLayers = manifest.derivationOfNewLayers();
        return new Header(
                Objects.requireNonNullElse(openWorld.contentHash(), ""),
                manifest.grid(),
                world.ids.take(0),
                layers,
                runs.current,
                standing,
                ofNewLayers == null ? null : ofNewLayers.options(),
                List.of());
    }

    private Stream<Group> existing() {
        return manifest.layers.stream().flatMap(layer -> ledger.existing(layer).stream());
    }

    private SaveHistory history(Collection<LiveEntity> saved) {
        ContentSource file = openWorld.file();
        Map<String, LayerState> states = new HashMap<>();
        if (file != null) {
            file.header()
                    .layers()
                    .forEach(layer -> states.put(layer.name(), layer.rule().state()));
        }
        return new SaveHistory(states, world.types.names(), components.removedFrom(saved));
    }

    private static boolean standsAtOnce(Group group) {
        return !group.isDormant() && group.root.anyInTree(entity -> entity.isMainstay() || entity.isReplicated());
    }

    private LayerHeader header(Layer layer) {
        LayerHeader.Changes changes = layer.pages() != null
                ? layer.pages().changes()
                : new LayerHeader.Changes(openWorld.numberOf(layer.name, layer.storey) >= 0, false, false);
        LayerRule rule = configuration.rule(layer.name);
        return new LayerHeader(
                layer.name,
                layer.storey,
                LayerRule.DEFAULT.with(rule.state(), rule.cut()),
                layer.derivation() == null ? null : layer.derivation().options(),
                LayerHeader.Totals.NONE,
                changes,
                layer.spread());
    }
}
