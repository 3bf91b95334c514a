package dev.vicinity.internal.schedule;

/** Lets tests count the cells that the manifest keeps in memory. */
public final class GridSize {
    private GridSize() {}

    public static int of(Streamer streamer) {
        return streamer.restorer.manifest.layers.stream()
                .mapToInt(layer -> layer.grid.all().size())
                .sum();
    }
}
