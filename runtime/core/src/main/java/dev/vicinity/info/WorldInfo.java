package dev.vicinity.info;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a world file holds. Derived proxies count among the proxies and the assets.
 *
 * @param ancestors the content hashes of its earlier releases, oldest first
 * @param bytes the size of the file
 * @param heaviestCells the ten with the most bytes, heaviest first
 * @param assets the models and materials that are named, the most used first
 * @param faults what is wrong with the file itself; empty if nothing was found
 * @param art null unless an asset manager was given to find it with
 */
public record WorldInfo(
        String contentHash,
        List<String> ancestors,
        double cellSize,
        Config.GridOrigin gridOrigin,
        long bytes,
        Totals totals,
        List<Layer> layers,
        Stamps stamps,
        List<Cell> heaviestCells,
        List<Asset> assets,
        List<String> faults,
        @Nullable WorldArt art) {
    /** {@code bytes} is the size of the groups before compression. */
    public record Totals(long cells, long groups, long entities, long bytes, long proxies) {}

    /** How many stamps of each kind shape its terrain. */
    public record Stamps(long flattens, long roads, long holes) {}

    /** A radius is null where the layer names none. */
    public record Layer(
            String name,
            boolean enabled,
            @Nullable Double loadRadius,
            @Nullable Double unloadRadius,
            Totals totals) {}

    /** One cell's content. {@code bytes} is the size of its groups before compression. */
    public record Cell(String layer, String key, long groups, long entities, long bytes) {}

    /** A model or a material, and how many records name it. */
    public record Asset(String name, long uses) {}
}
