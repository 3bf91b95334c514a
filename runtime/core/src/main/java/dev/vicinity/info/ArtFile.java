package dev.vicinity.info;

import java.util.Comparator;

/** What one file's meshes, textures and shapes take once they are decoded. A texture in a file of its own counts there. */
public record ArtFile(String name, long bytes) {
    /** By bytes, the most first. */
    public static final Comparator<ArtFile> HEAVIEST_FIRST =
            Comparator.comparingLong(ArtFile::bytes).reversed().thenComparing(ArtFile::name);
}
