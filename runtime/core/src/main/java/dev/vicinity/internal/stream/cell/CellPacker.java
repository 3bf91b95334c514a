package dev.vicinity.internal.stream.cell;

import dev.vicinity.internal.space.CellKey;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Packs the idle cells once a world has very many, so that the number of its cells is not bound by the heap. */
public final class CellPacker {
    private static final long BYTES_PACKED = 28;
    private static final long BYTES_UNPACKED = 320;

    /** Cells are counted once in this many calls. */
    int interval = 256;

    /** So many unpacked cells take about a tenth of a small heap. */
    int mostUnpacked = (int) Math.min(1 << 16, Runtime.getRuntime().maxMemory() >> 12);

    private final Manifest manifest;

    private int calls;

    /** How many cells were not idle at the last packing. */
    private long busy;

    CellPacker(Manifest manifest) {
        this.manifest = manifest;
    }

    /** Estimates the memory that so many more cells, or proxies of cells, take. */
    public long bytesFor(long cells) {
        return BYTES_PACKED * cells + BYTES_UNPACKED * Math.max(0, Math.min(cells, mostUnpacked));
    }

    /** Any idle cell that the caller holds may be gone afterwards. */
    public void packIfDue() {
        if (++calls < interval) {
            return;
        }
        calls = 0;
        long unpacked = unpacked();
        busy = Math.min(busy, unpacked);
        if (unpacked > mostUnpacked + busy + busy / 2) {
            for (Layer layer : manifest.withLevels()) {
                for (Cell cell : layer.grid().unpacked()) {
                    if (PackedCell.isIdle(cell)) {
                        layer.grid().pack(cell);
                    }
                }
            }
            busy = unpacked();
        }
    }

    /** Visits, to change them, the cells of a layer that pass a test now. Few are unpacked at a time. */
    public void forEach(Layer layer, Predicate<Cell> test, Consumer<Cell> visitor) {
        for (CellKey key : layer.grid().squares(test)) {
            Cell cell = layer.grid().get(key);
            if (cell != null) {
                visitor.accept(cell);
            }
            packIfDue();
        }
    }

    public int mostUnpacked() {
        return mostUnpacked;
    }

    private long unpacked() {
        return manifest.withLevels().stream()
                .mapToLong(layer -> layer.grid().unpackedCount())
                .sum();
    }
}
