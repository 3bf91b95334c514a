package dev.vicinity.navigation.internal.search;

import java.util.List;
import org.joml.Vector3dc;

/** A path over the mesh. On a map that wraps, its corners run on from its start past the seam. */
public final class Way {
    /** Where a way ends. */
    public enum End {
        /** At its target. */
        COMPLETE,
        /** Where the tiles end. */
        PARTIAL,
        /** As near to its target as can be reached. */
        BLOCKED
    }

    private final List<Vector3dc> corners;
    private final End end;
    private final List<Tile> tiles;

    Way(List<Vector3dc> corners, End end, List<Tile> tiles) {
        this.corners = corners;
        this.end = end;
        this.tiles = tiles;
    }

    /** From the start to the end, with a corner too where the floor leaves the straight line. Empty if the start is not near the mesh. */
    public List<Vector3dc> corners() {
        return corners;
    }

    public End end() {
        return end;
    }

    /** Those that it crosses, in order. */
    public List<Tile> tiles() {
        return tiles;
    }

    /** False once a tile that it crosses has gone or been made again. */
    public boolean isValid() {
        for (int i = 0; i < tiles.size(); i++) {
            if (!tiles.get(i).stands) {
                return false;
            }
        }
        return true;
    }
}
