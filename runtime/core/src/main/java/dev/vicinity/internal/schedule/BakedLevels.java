package dev.vicinity.internal.schedule;

import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.entity.OnGround;
import dev.vicinity.internal.entity.Relief;
import dev.vicinity.internal.file.LayerHeader;
import dev.vicinity.internal.file.Line;
import dev.vicinity.internal.file.NewFile;
import dev.vicinity.internal.file.Section;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.record.EntityRecord;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** On the worker: adds the levels above 0 to a world file, each merged from the one below as the file has it. */
final class BakedLevels {
    /** Of each level that has been written. */
    final List<LayerHeader.Totals> totals = new ArrayList<>();

    private final NewFile file;
    private final int layers;
    private final Relief relief;

    /** Levels are numbered after all the {@code layers}. */
    BakedLevels(NewFile file, int layers, Relief relief) {
        this.file = file;
        this.layers = layers;
        this.relief = relief;
    }

    /** {@code lines} are those of the layer with that number that have a proxy. */
    void add(Derivation derivation, int number, double cellSize, List<Line> lines) {
        int below = number;
        Collection<Line> parts = lines;
        for (int level = 1; level < derivation.options().levels(); level++) {
            Map<CellKey, List<Line>> blocks = new TreeMap<>(NewFile.ORDER);
            parts.forEach(part -> blocks.computeIfAbsent(part.key().block(), unused -> new ArrayList<>())
                    .add(part));
            int own = layers + totals.size();
            LayerHeader.Totals sum = LayerHeader.Totals.NONE;
            parts = new ArrayList<>();
            for (Map.Entry<CellKey, List<Line>> block : blocks.entrySet()) {
                byte[] proxy = merge(derivation, below, block.getValue(), cellSize * (1 << level));
                int bytes = proxy.length > 0 ? proxy.length : derivation.boxBytes();
                Line line =
                        new Line(block.getKey(), 0, 0, 0, 0, bytes, false, proxy.length > 0, false, Line.Notes.NONE);
                file.putCell(own, line, new byte[0], proxy);
                parts.add(line);
                sum = sum.plus(line, bytes);
            }
            totals.add(sum);
            below = own;
        }
    }

    /** Empty if it must wait for ground. */
    private byte[] merge(Derivation derivation, int below, List<Line> parts, double side) {
        List<EntityRecord> records = new ArrayList<>();
        for (Line part : parts) {
            if (!part.proxyStored()) {
                return new byte[0];
            }
            records.addAll(new RecordReader().records(file.read(Section.PROXIES, below, part.key())));
        }
        return relief.equals(Relief.NONE) && records.stream().anyMatch(OnGround::anyMarked)
                ? new byte[0]
                : derivation.merge(records, side, relief);
    }
}
