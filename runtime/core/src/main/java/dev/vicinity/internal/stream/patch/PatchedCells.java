package dev.vicinity.internal.stream.patch;

import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.codec.RecordWriter;
import dev.vicinity.internal.file.ContentSource;
import dev.vicinity.internal.file.ManifestLine;
import dev.vicinity.internal.merge.Tree;
import dev.vicinity.internal.space.Box;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Lattice;
import dev.vicinity.internal.space.Span;
import dev.vicinity.internal.stream.cell.Ledger;
import dev.vicinity.record.EntityRecord;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Collects what a merge changes in the cells of the open world, and works out their lines. */
final class PatchedCells {
    private static final class Change {
        final Map<Long, LogEntry> entries = new TreeMap<>();
        long groups;
        long entities;
        long bytes;
        boolean inVfs;
        boolean generated;

        @Nullable
        Box bounds;

        @Nullable
        Box footprint;

        /** The saved line, if the player has set the cell's proxy. */
        @Nullable
        ManifestLine proxyLine;

        byte[] proxy = {};

        void count(LogEntry entry, int sign) {
            groups += sign;
            entities += (long) sign * entry.ids().length;
            bytes += (long) sign * entry.size();
        }
    }

    private final PatchedLayers layers;
    private final Ledger ledger;
    private final Map<CellName, Change> changes = new LinkedHashMap<>();
    private final RecordWriter writer = new RecordWriter();

    PatchedCells(PatchedLayers layers, Ledger ledger) {
        this.layers = layers;
        this.ledger = ledger;
    }

    /** Takes a group of the world file out of its cell. All removals come before the additions. */
    void remove(CellName cell, LogEntry group) {
        Change change = change(cell);
        change.count(group, -1);
        change.entries.put(group.rootId(), LogEntry.tombstone(group.rootId()));
    }

    void add(Tree group, boolean inVfs) {
        Lattice lattice = layers.latticeOf(group.layer());
        EntityRecord root =
                group.root().placed(lattice.torus().wrap(group.root().transform()));
        CellName cell = layers.cellAt(group.layer(), root.transform());
        LogEntry entry = writer.group(group.ids(), root);
        Change change = change(cell);
        change.count(entry, 1);
        change.entries.put(entry.rootId(), entry);
        change.inVfs |= inVfs;
        change.footprint = Box.union(change.footprint, ledger.footprints.of(root, lattice, cell.key()));
        if (lattice.measured()) {
            change.bounds = Box.union(
                    change.bounds, ledger.contentBounds.of(root.placed(lattice.beside(cell.key(), root.transform()))));
        }
    }

    void markGenerated(CellName cell) {
        change(cell).generated = true;
    }

    void setProxy(CellName cell, ManifestLine saved, byte[] proxy) {
        change(cell).proxyLine = saved;
        change(cell).proxy = proxy;
    }

    /** On the worker: the world file's lines of the pages with a change, by cell. */
    Map<CellName, ManifestLine> readLines(ContentSource world) {
        Map<CellName, ManifestLine> lines = new HashMap<>();
        Set<CellName> pages = new HashSet<>();
        for (CellName cell : changes.keySet()) {
            int number = layers.numberInWorld(cell);
            CellKey page = Span.pageOf(cell.key());
            if (number >= 0 && pages.add(new CellName(cell.layer(), cell.storey(), page))) {
                for (ManifestLine line : world.page(number, page)) {
                    CellName name = new CellName(cell.layer(), cell.storey(), line.key());
                    if (changes.containsKey(name)) {
                        lines.put(name, line);
                    }
                }
            }
        }
        return lines;
    }

    void writeTo(PatchedSave save, Map<CellName, ManifestLine> bakedLines) {
        changes.forEach((cell, change) -> {
            ManifestLine baked = bakedLines.getOrDefault(cell, ManifestLine.blank(cell.key()));
            ManifestLine proxy = change.proxyLine == null ? baked : change.proxyLine;
            ManifestLine line = new ManifestLine(
                    cell.key(),
                    baked.groups() + change.groups,
                    baked.entities() + change.entities,
                    baked.bytes() + change.bytes,
                    proxy.authoredRecords(),
                    proxy.authoredBytes(),
                    proxy.suppressed(),
                    change.proxy.length > 0,
                    change.inVfs,
                    new ManifestLine.Notes(
                            baked.notes().generated() || change.generated,
                            Box.union(baked.notes().bounds(), change.bounds),
                            Box.union(baked.notes().footprint(), change.footprint)));
            save.put(
                    layers.number(cell.layer(), cell.storey()),
                    new PatchedSave.SavedCell(line, List.copyOf(change.entries.values()), change.proxy));
        });
    }

    private Change change(CellName cell) {
        layers.number(cell.layer(), cell.storey());
        return changes.computeIfAbsent(cell, unused -> new Change());
    }
}
