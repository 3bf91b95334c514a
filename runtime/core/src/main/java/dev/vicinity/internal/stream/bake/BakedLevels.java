package dev.vicinity.internal.stream.bake;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.file.LayerHeader;
import dev.vicinity.internal.file.ManifestLine;
import dev.vicinity.internal.file.NewFile;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.PackedGrid;
import dev.vicinity.internal.space.Span;
import dev.vicinity.internal.stream.cell.Derivation;
import dev.vicinity.internal.stream.cell.Layer;
import dev.vicinity.internal.stream.port.Progress;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Values;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** On the worker: adds the levels above 0 to a world file, each merged from the one below as the file has it. */
final class BakedLevels {
    /** The blocks of a level, as the level below is written. */
    static final class Blocks {
        private static final int UNSTORED = 1 << 4;

        /** The blocks under which a standing group has changed a cell. */
        final Set<CellKey> changed = new HashSet<>();

        /** By block: a bit for each part that has a proxy, and a bit for whether any such proxy is not stored. */
        private final PackedGrid parts = new PackedGrid();

        void addPart(ManifestLine part) {
            CellKey block = part.key().block();
            int bits = (1 << block.parts().indexOf(part.key())) | (part.proxyStored() ? 0 : UNSTORED);
            byte[] before = parts.get(block);
            if (before != null) {
                parts.remove(block);
            }
            parts.put(block, new byte[] {(byte) (before == null ? bits : bits | before[0])});
        }

        /** The parts of a block that have a proxy; null if one of the proxies is not stored. */
        private @Nullable List<CellKey> storedParts(CellKey block) {
            int bits = requireNonNull(parts.get(block))[0];
            return (bits & UNSTORED) != 0
                    ? null
                    : IntStream.range(0, 4)
                            .filter(i -> (bits & (1 << i)) != 0)
                            .mapToObj(block.parts()::get)
                            .toList();
        }
    }

    /** The totals of each level that has been written. */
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

    /** {@code first} are the blocks above the layer with that number. */
    void add(Layer layer, Derivation derivation, int number, Blocks first) {
        int below = number;
        Blocks blocks = first;
        for (int level = 1; level < derivation.options().levels(); level++) {
            progress.begin(
                    "writing level " + level + " of the layer " + Values.describe(layer.name), blocks.parts.size());
            int own = layers + totals.size();
            blocks = write(layer, level, derivation, blocks, below, own);
            below = own;
        }
    }

    /** Returns the blocks of the next level. */
    private Blocks write(Layer layer, int level, Derivation derivation, Blocks blocks, int below, int own) {
        Blocks above = new Blocks();
        blocks.changed.forEach(block -> above.changed.add(block.block()));
        totals.add(LayerHeader.Totals.NONE);
        blocks.parts.within(Span.ALL, key -> {
            List<CellKey> parts = blocks.storedParts(key);
            byte[] proxy = parts == null
                    ? new byte[0]
                    : proxies.of(
                            layer.levels().get(level),
                            derivation,
                            key,
                            records(below, parts),
                            !blocks.changed.contains(key));
            int bytes = proxy.length > 0 ? proxy.length : derivation.boxBytes();
            ManifestLine line =
                    new ManifestLine(key, 0, 0, 0, 0, bytes, false, proxy.length > 0, false, ManifestLine.Notes.NONE);
            file.putCell(own, line, new byte[0], proxy);
            above.addPart(line);
            totals.set(own - layers, totals.get(own - layers).plus(line, bytes));
            progress.cellDone();
        });
        return above;
    }

    private List<EntityRecord> records(int below, List<CellKey> parts) {
        return parts.stream()
                .flatMap(part -> new RecordReader().records(file.proxy(below, part)).stream())
                .toList();
    }
}
