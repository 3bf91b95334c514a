package dev.vicinity.ground;

import dev.vicinity.ground.internal.shape.Landscape;
import dev.vicinity.ground.internal.tile.TerrainKeeper;
import dev.vicinity.ground.internal.tile.TileTally;
import dev.vicinity.record.Limits;
import java.nio.file.Path;
import java.util.function.Function;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** The landscape of the world's {@code TerrainStream} component. */
public final class Terrain {
    private final TerrainKeeper keeper;

    Terrain(TerrainKeeper keeper) {
        this.keeper = keeper;
    }

    /** The surface that is collided with and drawn up close, loaded or not. Null off the landscape. */
    public @Nullable Double heightAt(double x, double z) {
        Limits.coordinates(x, 0, z, "position");
        Landscape landscape = keeper.landscape();
        return landscape == null || !landscape.contains(x, z) ? null : landscape.heightAt(x, z);
    }

    /** The unit vector that points straight out of that surface. Null off the landscape. */
    public @Nullable Vector3d normalAt(double x, double z) {
        Limits.coordinates(x, 0, z, "position");
        Landscape landscape = keeper.landscape();
        return landscape == null || !landscape.contains(x, z) ? null : landscape.normalAt(x, z);
    }

    /** Whether the ground under a position collides. True too where there is none to wait for. */
    public boolean isReady(Vector3dc position) {
        Limits.coordinates(position.x(), position.y(), position.z(), "position");
        return keeper.whyNotSolid(position.x(), position.z(), 0) == null;
    }

    /** How many tiles there are, and in which states. */
    public TerrainStats stats() {
        TileTally tally = keeper.tally();
        return new TerrainStats(tally.tiles(), tally.solid(), tally.pending(), tally.bytes());
    }

    /** Shapes the landscape in place of its {@code noise} or {@code heightmap}. Null hands it back to those. */
    public void setHeights(@Nullable HeightFunction heights) {
        keeper.setHeights(heights == null ? null : heights::heightAt);
    }

    /** Whether tiles are drawn, as they are at first. A server needs them only to collide. */
    public void setDrawn(boolean drawn) {
        keeper.setDrawn(drawn);
    }

    /** How the name of a heightmap leads to its file. At first it is a path from the working directory. */
    public void findFilesWith(Function<String, Path> files) {
        keeper.findFilesWith(files);
    }
}
