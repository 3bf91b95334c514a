package dev.vicinity.internal.schedule;

import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.file.LayerHeader;
import dev.vicinity.internal.file.Line;
import dev.vicinity.internal.file.NewFile;
import dev.vicinity.internal.file.Section;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Values;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** On the worker: adds the levels above 0 to a world file, each merged from the one below as the file has it. */
final class BakedLevels {
    /** Of each level that has been written. */
    final List<LayerHeader.Totals> totals = new ArrayList<>();

    private final NewFile file;
    private final int layers;
    private final BakedProxies proxies;
    private final Progress progress;

    /** Levels are numbered after all the {@code layers}. */
    BakedLevels(NewFile file, int layers, BakedProxies proxies, Progress progress) {
        this.file = file;
        this.layers = layers;
        this.proxies = proxies;
        this.progress = progress;
    }

    /** {@code lines} are those of the layer with that number that have a proxy. */
    void add(Layer layer, Derivation derivation, int number, List<Line> lines, List<Survey> cells) {
        Set<CellKey> changed = cells.stream()
                .filter(cell -> !cell.isAsStored())
                .map(cell -> cell.line().key())
                .collect(Collectors.toSet());
        int below = number;
        Collection<Line> parts = lines;
        for (int level = 1; level < derivation.options().levels(); level++) {
            Map<CellKey, List<Line>> blocks = new TreeMap<>(NewFile.ORDER);
            parts.forEach(part -> blocks.computeIfAbsent(part.key().block(), unused -> new ArrayList<>())
                    .add(part));
            changed = changed.stream().map(CellKey::block).collect(Collectors.toSet());
            progress.begin("writing level " + level + " of the layer " + Values.describe(layer.name), blocks.size());
            int own = layers + totals.size();
            LayerHeader.Totals sum = LayerHeader.Totals.NONE;
            parts = new ArrayList<>();
            for (Map.Entry<CellKey, List<Line>> block : blocks.entrySet()) {
                CellKey key = block.getKey();
                byte[] proxy = block.getValue().stream().allMatch(Line::proxyStored)
                        ? proxies.of(
                                layer.levels().get(level),
                                derivation,
                                key,
                                records(below, block.getValue()),
                                !changed.contains(key))
                        : new byte[0];
                int bytes = proxy.length > 0 ? proxy.length : derivation.boxBytes();
                Line line = new Line(key, 0, 0, 0, 0, bytes, false, proxy.length > 0, false, Line.Notes.NONE);
                file.putCell(own, line, new byte[0], proxy);
                parts.add(line);
                sum = sum.plus(line, bytes);
                progress.cellDone();
            }
            totals.add(sum);
            below = own;
        }
    }

    private List<EntityRecord> records(int below, List<Line> parts) {
        return parts.stream()
                .flatMap(part -> new RecordReader().records(file.read(Section.PROXIES, below, part.key())).stream())
                .toList();
    }
}
