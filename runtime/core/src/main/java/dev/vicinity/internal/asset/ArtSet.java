package dev.vicinity.internal.asset;

import dev.vicinity.info.ArtFile;
import dev.vicinity.info.CellArt;
import dev.vicinity.internal.art.Art;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Some pieces of art with their decoded sizes, each counted once. It holds none of the art. */
public final class ArtSet {
    private static final int FILES_OF_A_CELL = 3;

    private final Map<Art.Key, Long> pieces = new HashMap<>();
    private long bytes;

    /** A texture that one set decodes and the other does not counts as decoded. */
    public void addAll(ArtSet other) {
        other.pieces.forEach((key, weight) -> put(key, Math.max(weight, pieces.getOrDefault(key, 0L))));
    }

    public long bytes() {
        return bytes;
    }

    public List<ArtFile> heaviestFiles(int most) {
        Map<String, Long> files = new HashMap<>();
        pieces.forEach((key, weight) -> files.merge(key.file(), weight, Long::sum));
        return files.entrySet().stream()
                .map(file -> new ArtFile(file.getKey(), file.getValue()))
                .sorted(ArtFile.HEAVIEST_FIRST)
                .limit(most)
                .toList();
    }

    public CellArt inCell(String key, String layer) {
        return new CellArt(key, layer, bytes, heaviestFiles(FILES_OF_A_CELL));
    }

    void put(Art.Key key, long weight) {
        Long before = pieces.put(key, weight);
        bytes += weight - (before == null ? 0 : before);
    }
}
