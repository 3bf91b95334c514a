package dev.vicinity.internal.stream.port;

import dev.vicinity.internal.art.Lease;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.Rows;
import dev.vicinity.internal.proxy.Reduction;
import dev.vicinity.internal.space.Box;
import dev.vicinity.internal.space.Frustum;
import dev.vicinity.internal.space.Lattice;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What streaming needs of whatever draws the entities. */
public interface ScenePort {
    /** Is told, for each row, how far its model reaches across the ground from the row of its group's root. */
    interface ReachObserver {
        void reaches(int rootRow, double metres);
    }

    /** Off the frame thread: loads the art of some rows, and gives them the view that draws them. */
    void prepare(Rows rows, Lease lease, ReachObserver observer);

    /** Off the frame thread: a function that loads an entity's art, so that the entity lands without a wait. */
    Consumer<LiveEntity> preparer(Lease lease);

    /** Refuses an entity that could not be drawn, such as one with a spatial of a class that is not allowed. */
    void checkDrawable(LiveEntity entity);

    void endStep();

    /** On the worker: the box that a record's mesh fills in its own space, or null if it has none. */
    @Nullable
    Box measure(EntityRecord record);

    /** Measures a record under a lease, which breaks the work off if it may not be slow. */
    @Nullable
    Box measure(EntityRecord record, Lease asker);

    /** What a merged proxy needs of some components' model or spatial. The lease may break this off. */
    Reduction reduce(Table components, Lease asker);

    /** The name of some art of a record or its children that was needed and could not be loaded; null if there is none. */
    @Nullable
    String missingArt(EntityRecord record);

    /** On any thread: how far a prepared entity's model reaches across the ground, before it is scaled. */
    double halfWidth(LiveEntity entity);

    /** Writes back to the entities the moves that were made on their scene nodes. */
    void pullMoves();

    /** Writes back the moves of one entity and its ancestors. */
    void pullMoves(LiveEntity entity);

    /** Destroys the entities whose scene nodes the game has taken out of the scene. This may run hooks. */
    void destroyRemoved();

    /** Whether the game may have changed an entity through a scene node. */
    boolean hasNode(LiveEntity entity);

    /** What an entity's {@code Camera} component sees; null if it has none. */
    @Nullable
    Frustum viewOf(LiveEntity entity);

    /** Draws a tree by itself from now on, so that it does not keep the rows of a cell that it outlasts. */
    void leaveRows(LiveEntity top);

    void setGrid(Lattice grid);

    /** Whether a stored group is going somewhere, and so will not be where it is filed. Any thread may ask. */
    boolean isTravelling(EntityRecord root);
}
