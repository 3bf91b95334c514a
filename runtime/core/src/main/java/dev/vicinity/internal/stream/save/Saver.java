package dev.vicinity.internal.stream.save;

import dev.vicinity.internal.stream.persist.CellSnapshot;
import dev.vicinity.internal.stream.cell.LiveProxy;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.Ledger;
import dev.vicinity.internal.stream.cell.Layer;
import dev.vicinity.internal.stream.persist.OpenWorld;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.internal.stream.cell.Group;
import dev.vicinity.internal.stream.persist.LayerSnapshot;
import dev.vicinity.internal.stream.procgen.GeneratorSeeds;
import dev.vicinity.internal.stream.persist.FileCallLock;
import dev.vicinity.internal.stream.config.Configuration;
import dev.vicinity.internal.stream.port.ScenePort;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.store.Archive;
import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.codec.RecordWriter;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.file.FileKind;
import dev.vicinity.internal.file.Header;
import dev.vicinity.internal.file.LayerHeader;
import dev.vicinity.internal.file.Line;
import dev.vicinity.internal.file.NewFile;
import dev.vicinity.internal.file.Section;
import dev.vicinity.internal.residency.LayerRule;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Limits;
import dev.vicinity.record.Table;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes what differs from the open world as a save. It reads no cell that has not changed. */
public final class Saver {

private final World world;
private final ScenePort scene;
private final Archive archive;
private final Ledger ledger;
private final FileCallLock lock;
private final SavedRuns runs;
    private final Manifest manifest;
    private final Configuration configuration;
    private final OpenWorld openWorld;
    private final GeneratorSeeds seeds;

    public Saver(World world, ScenePort scene, Archive archive, Manifest manifest, Ledger ledger, FileCallLock lock, SavedRuns runs, Configuration configuration, OpenWorld openWorld, GeneratorSeeds seeds) {
        this.seeds = seeds;
this.world = world;
this.scene = scene;
this.archive = archive;
this.ledger = ledger;
this.lock = lock;
this.runs = runs;
        this.manifest = manifest;
        this.configuration = configuration;
        this.openWorld = openWorld;
    }

    public void save(Path path, @Nullable Table data, List<LiveEntity> included) {
        lock.run("save", () -> write(path, data, included));
    }

    private void write(Path path, @Nullable Table data, List<LiveEntity> included) {
        for (LiveEntity entity : included) {
            if (entity.owner instanceof LiveProxy) {
                throw new InputException("entity " + entity.id + " is part of a proxy").in("include");
            }
            if (entity.treeSize() > Limits.GROUP_ENTITIES) {
                throw Limits.tooManyEntities().in("include");
            }
        }
        try (NewFile file = new NewFile(path, FileKind.SAVE)) {
            world
                    .hooks
                    .save(Stream.concat(
                            existing().flatMap(Group::members), new SavedTrees(world, ledger, included).entities().stream()));
            scene.pullMoves();
            ledger.bringUpToDate();
            List<Group> standing = existing().filter(Saver::standsAtOnce).toList();
            SavedTrees trees = new SavedTrees(world, ledger, included);
            trees.write(file);
            file.put(
                    Section.EXTRAS,
                    0,
                    Section.NOTES,
                    trees.notes(runs, standing, seeds.all()).encode());
            file.put(Section.EXTRAS, 0, Section.DATA, data == null ? new byte[0] : RecordWriter.table(data));
            List<LayerHeader> headers = new ArrayList<>();
            for (Layer layer : manifest.layers(null)) {
                write(layer, headers.size(), file);
                headers.add(header(layer));
            }
            file.commit(new Header(
                    Objects.requireNonNullElse(openWorld.contentHash(), ""),
                    manifest.cellSize(),
                    manifest.torus(),
                    world.ids.take(0),
                    headers,
                    runs.current,
                    standing.stream().map(group -> new EntityRef(group.root.id)).toList(),
                    manifest.derivationOfNewLayers() == null ? null : manifest.derivationOfNewLayers().options(),
                    List.of()));
        }
    }

    private Stream<Group> existing() {
        return manifest.layers.stream().flatMap(layer -> ledger.existing(layer).stream());
    }

    private static boolean standsAtOnce(Group group) {
        return !group.isDormant() && group.root.anyInTree(entity -> entity.isMainstay() || entity.isReplicated());
    }

    private void write(Layer layer, int number, NewFile file) {
        List<CellSnapshot> cells = new LayerSnapshot(manifest, ledger, layer, Cell::isChanged);
        archive.call(shelves -> {
            for (CellSnapshot cell : cells) {
                Line line = cell.line();
                // An authored proxy that is the world file's own stays there.
                byte[] proxy = line.proxyStored() ? new byte[0] : cell.authoredProxy(shelves);
                file.putCell(
                        number,
                        line.withProxy(
                                line.authoredRecords(), line.authoredBytes(), line.suppressed(), proxy.length > 0),
                        LogEntry.join(cell.changes(shelves)),
                        proxy);
            }
            return true;
        });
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
