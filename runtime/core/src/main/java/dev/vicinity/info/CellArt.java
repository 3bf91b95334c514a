package dev.vicinity.info;

import java.util.Comparator;
import java.util.List;

/**
 * The models and textures of one cell, decoded. What it shares with other cells counts in each of them.
 *
 * @param heaviestFiles at most three, heaviest first
 */
public record CellArt(String key, String layer, long bytes, List<ArtFile> heaviestFiles) {
    /** By bytes, the most first. */
    public static final Comparator<CellArt> HEAVIEST_FIRST = Comparator.comparingLong(CellArt::bytes)
            .reversed()
            .thenComparing(CellArt::layer)
            .thenComparing(CellArt::key);
}
