package dev.vicinity.info;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The art that a world file names, weighed as a world that is drawn would hold it.
 *
 * @param bytes all of it, decoded, each piece once
 * @param models the distinct models among it
 * @param heaviestFiles the ten with the most bytes, heaviest first
 * @param heaviestCells the ten whose content needs the most, heaviest first
 * @param missing files that are not there
 * @param unusable files that are damaged or refused, and names of what a file or the built-in assets do not have
 * @param leftToTheGame names that are not those of files, which only an {@code AssetResolver} can give a meaning
 */
public record WorldArt(
        long bytes,
        long models,
        List<ArtFile> heaviestFiles,
        List<CellArt> heaviestCells,
        List<Problem> missing,
        List<Problem> unusable,
        List<Problem> leftToTheGame) {

    /**
     * Art that could not be weighed, and the first place that was found to use it.
     *
     * @param neededBy the model or material that needs it; null if the world names it itself
     * @param key null if it is the layer's derived proxies that use it
     */
    public record Problem(
            String name,
            String reason,
            @Nullable String neededBy,
            String layer,
            @Nullable String key) {}
}
