package dev.vicinity.internal.stream.cell;

/** Lets tests count the cells that the manifest keeps in memory. */
public final class GridSize {
    private GridSize() {}

    /** Has idle cells packed at every chance, as only those of a very large world are. */
    public static void packAlways(Manifest manifest) {
        CellPacker packer = manifest.packer;
        packer.interval = 1;
        packer.mostUnpacked = Integer.MIN_VALUE;
    }

    public static int unpacked(Manifest manifest) {
        return manifest.withLevels().stream()
                .mapToInt(layer -> layer.grid().unpackedCount())
                .sum();
    }

    public static int of(Manifest manifest) {
        return manifest.layers.stream().mapToInt(layer -> layer.grid().size()).sum();
    }
}
