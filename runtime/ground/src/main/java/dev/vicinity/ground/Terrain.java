package dev.vicinity.ground;

import dev.vicinity.ground.internal.shape.Landscape;
import dev.vicinity.ground.internal.stamp.Imprints;
import dev.vicinity.ground.internal.tile.TerrainKeeper;
import dev.vicinity.ground.internal.tile.TileTally;
import dev.vicinity.internal.stamp.StampBook;
import dev.vicinity.record.Limits;
import dev.vicinity.record.Stamp;
import dev.vicinity.record.StoredStamp;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** The landscape of the world's {@code TerrainStream} component. */
public final class Terrain {
    private final TerrainKeeper keeper;
    private final StampBook book;

    Terrain(TerrainKeeper keeper, StampBook book) {
        this.book = book;
        this.keeper = keeper;
    }

    /** The surface that is collided with and drawn up close, loaded or not. Null off the landscape, and in a hole. */
    public @Nullable Double heightAt(double x, double z) {
        Limits.coordinates(x, 0, z, "position");
        Landscape landscape = keeper.landscape();
        return landscape == null || !landscape.contains(x, z) || landscape.isHole(x, z)
                ? null
                : landscape.heightAt(x, z);
    }

    /** The unit vector that points straight out of that surface. Null off the landscape, and in a hole. */
    public @Nullable Vector3d normalAt(double x, double z) {
        Limits.coordinates(x, 0, z, "position");
        Landscape landscape = keeper.landscape();
        return landscape == null || !landscape.contains(x, z) || landscape.isHole(x, z)
                ? null
                : landscape.normalAt(x, z);
    }

    /** The height that the ground would have with no stamps. Null off the landscape. */
    public @Nullable Double bareHeightAt(double x, double z) {
        Limits.coordinates(x, 0, z, "position");
        Landscape landscape = keeper.landscape();
        return landscape == null || !landscape.contains(x, z)
                ? null
                : landscape.under(Imprints.NONE).heightAt(x, z);
    }

    /** Levels a disc or a rectangle, after all the stamps so far. A stamp needs no terrain yet, and outlasts any. */
    public StampHandle flatten(Stamp.Flatten stamp) {
        return handle(book.make(stamp));
    }

    /** Lays a road, after all the stamps so far. */
    public StampHandle road(Stamp.Road stamp) {
        return handle(book.make(stamp));
    }

    /** Takes the ground away within a disc or a rectangle. */
    public StampHandle hole(Stamp.Hole stamp) {
        return handle(book.make(stamp));
    }

    /** Adds a stamp at its own place among those of the world file, before all that scripts make. It replaces one that has its id. */
    public StampHandle put(StoredStamp stamp) {
        book.put(stamp);
        return handle(book.claimOf(stamp.id()));
    }

    /** The stamp that has an id, or null. */
    public @Nullable StampHandle stamp(String id) {
        return book.get(id) == null ? null : handle(book.claimOf(id));
    }

    /** All the stamps, the world file's too, in the order in which they apply. */
    public List<StampHandle> stamps() {
        return book.all().stream()
                .map(stamp -> handle(book.claimOf(stamp.id())))
                .toList();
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

    private StampHandle handle(StampBook.Claim claim) {
        return new StampHandle(book, claim, keeper);
    }
}
