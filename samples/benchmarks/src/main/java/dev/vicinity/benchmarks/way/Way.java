package dev.vicinity.benchmarks.way;

import com.jme3.scene.Geometry;
import com.jme3.scene.Node;
import dev.vicinity.benchmarks.content.Land;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3dc;

/** A way to keep the cells around a moving point standing in a scene graph. */
public interface Way extends AutoCloseable {
    double FRAME_SECONDS = 1 / 60.0;

    /** A cell is released this many times further out than it is loaded. */
    double UNLOAD_FACTOR = 1.5;

    /** The three that are compared. */
    enum Kind {
        VICINITY,
        J3O,
        FLOOR;

        /** The land's files must be in the folder. */
        public Way open(Land land, Path folder, double loadRadius) {
            return switch (this) {
                case VICINITY -> new VicinityWay(land, folder, loadRadius);
                case J3O -> new J3oWay(land, folder, loadRadius);
                case FLOOR -> new FloorWay(land, loadRadius);
            };
        }
    }

    /** Runs one frame with its own work on the stopwatch, then gives the loading thread time, as a game's frame would. */
    void frame(Vector3dc position, Stopwatch stopwatch);

    /** Leaves all that is in reach of a position standing and ready to draw. */
    void settle(Vector3dc position);

    /** How many entities have come to stand so far. */
    long streamedIn();

    Node root();

    default List<Geometry> geometries() {
        List<Geometry> found = new ArrayList<>();
        root().depthFirstTraversal(spatial -> {
            if (spatial instanceof Geometry geometry) {
                found.add(geometry);
            }
        });
        return found;
    }

    @Override
    void close();
}
