package dev.vicinity.internal.schedule;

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
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes what differs from the open world as a save. It reads no cell that has not changed. */
public final class Saver {
    /** Tells this run's saves, whose ids are its own, from those of other runs. */
    final String run = UUID.randomUUID().toString();

    private final Parts parts;
    private final Manifest manifest;
    private final Configuration configuration;
    private final Mounting mounting;

    Saver(Parts parts, Configuration configuration, Mounting mounting) {
        this.parts = parts;
        this.manifest = parts.manifest();
        this.configuration = configuration;
        this.mounting = mounting;
    }

    public void save(Path path, @Nullable Table data, List<LiveEntity> included) {
        mounting.turns.run("save", () -> write(path, data, included));
    }

    private void write(Path path, @Nullable Table data, List<LiveEntity> included) {
        for (LiveEntity entity : included) {
            if (entity.owner instanceof StandIn) {
                throw new InputException("entity " + entity.id + " is part of a proxy").in("include");
            }
            if (entity.treeSize() > Limits.GROUP_ENTITIES) {
                throw Limits.tooManyEntities().in("include");
            }
        }
        try (NewFile file = new NewFile(path, FileKind.SAVE)) {
            parts.world()
                    .hooks
                    .save(Stream.concat(existing().map(group -> group.root), ordinaryTops(included).stream())
                            .toList());
            parts.stage().pullMoves();
            parts.ledger().bringUpToDate();
            List<LiveEntity> tops = ordinaryTops(included);
            tops.forEach(parts.ledger()::collect);
            file.put(
                    Section.EXTRAS,
                    0,
                    Section.INCLUDED,
                    LogEntry.join(tops.stream().map(parts.ledger()::encode).toList()));
            file.put(Section.EXTRAS, 0, Section.INCLUDED_MEMBERS, members(included));
            file.put(Section.EXTRAS, 0, Section.DATA, data == null ? new byte[0] : RecordWriter.table(data));
            List<LayerHeader> headers = new ArrayList<>();
            for (Layer layer : manifest.layers(null)) {
                write(layer, headers.size(), file);
                headers.add(header(layer));
            }
            file.commit(new Header(
                    Objects.requireNonNullElse(mounting.contentHash(), ""),
                    manifest.cellSize,
                    manifest.torus,
                    parts.world().ids.take(0),
                    headers,
                    run,
                    existing()
                            .filter(group -> !group.dormant && group.root.anyInTree(LiveEntity::isMainstay))
                            .map(group -> new EntityRef(group.root.id))
                            .toList(),
                    manifest.derivationOfNewLayers == null ? null : manifest.derivationOfNewLayers.options(),
                    List.of()));
        }
    }

    private Stream<Group> existing() {
        return manifest.layers.stream().flatMap(layer -> parts.ledger().existing(layer).stream());
    }

    private static List<LiveEntity> ordinaryTops(List<LiveEntity> listed) {
        return tops(listed).filter(entity -> entity.owner == null).toList();
    }

    /** One in a group, such as a player in a cart, is saved with its group, but must still take over its namesake. */
    private static byte[] members(List<LiveEntity> listed) {
        Table.Builder names = new Table.Builder();
        tops(listed).filter(entity -> entity.owner != null).forEach(e -> names.put(new EntityRef(e.id), e.name()));
        Table table = names.build();
        return table.isEmpty() ? new byte[0] : RecordWriter.table(table);
    }

    /** An entity under another that is listed is saved with that. */
    private static Stream<LiveEntity> tops(List<LiveEntity> listed) {
        Set<LiveEntity> all = new LinkedHashSet<>(listed);
        return all.stream()
                .filter(entity ->
                        !entity.isGone() && !entity.anyAbove(above -> above != entity && all.contains(above)));
    }

    private void write(Layer layer, int number, NewFile file) {
        List<Survey> cells = new Surveys(parts, layer, Cell::isChanged);
        parts.archive().call(shelves -> {
            for (Survey cell : cells) {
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
        LayerHeader.Changes changes = layer.pages != null
                ? layer.pages.changes()
                : new LayerHeader.Changes(mounting.numberOf(layer.name, layer.storey) >= 0, false, false);
        LayerRule rule = configuration.rule(layer.name);
        return new LayerHeader(
                layer.name,
                layer.storey,
                LayerRule.DEFAULT.with(rule.state(), rule.cut()),
                layer.derivation == null ? null : layer.derivation.options(),
                LayerHeader.Totals.NONE,
                changes,
                layer.spread());
    }
}
