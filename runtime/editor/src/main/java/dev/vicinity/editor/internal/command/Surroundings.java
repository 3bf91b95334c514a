package dev.vicinity.editor.internal.command;

import dev.vicinity.Authoring;
import dev.vicinity.info.ModelBounds;
import java.nio.file.Path;

/** What commands need to know of the level. */
public interface Surroundings extends GroundHeights {
    /** A 1 m cube for one that cannot be loaded. */
    ModelBounds boundsOf(String model);

    /** The first of some ids that nothing has had. */
    long newIds(int count);

    /** Refuses while it is not known which keys the whole map has. */
    void requireAllKeys();

    Authoring authoring();

    Path project();

    /** The terrain's height, or 0. */
    default double floorAt(double x, double z) {
        double ground = groundAt(x, z);
        return Double.isNaN(ground) ? 0 : ground;
    }
}
