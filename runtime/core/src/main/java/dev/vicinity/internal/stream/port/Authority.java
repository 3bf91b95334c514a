package dev.vicinity.internal.stream.port;

import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.residency.Place;
import dev.vicinity.internal.space.CellKey;
import java.util.List;
import org.joml.Vector3dc;

/** Says what another process decides of a world's content. A world that is alone decides all of it. */
public interface Authority {
    Authority ALONE = new Authority() {};

    /** Whether a square's content may stand here. */
    enum Access {
        OPEN,
        /** What it holds is not known yet, so bodies and {@code isReady} wait for it. */
        AWAITED,
        /** It stands in another process, and nothing here waits for it. */
        ELSEWHERE
    }

    default Access access(String layer, Place place) {
        return Access.OPEN;
    }

    /** A square that is not open is needed. */
    default void ask(String layer, Place place) {}

    /** Why a square is not open, as the clause that follows "because". */
    default String whyClosed(String layer, Place place) {
        return "";
    }

    /** Whether content is sent here by a server, so that the store may lack all of it through no mistake. */
    default boolean sendsContent() {
        return false;
    }

    /** Why none can be sent now, as the clause that follows "because"; empty if it can. */
    default String whyNoServer() {
        return "";
    }

    /** Whether the timers and journeys of a square's stored groups run here. */
    default boolean runsStoredGroups(String layer, Place place) {
        return access(layer, place) == Access.OPEN;
    }

    /** Whether what a generator makes in a square of another's may be stored here already, having come from there. */
    default boolean mayHaveTakenFrom(String layer, Place place) {
        return false;
    }

    /** For how long a stored group that is on a journey stays among the cells that have the same owner as the one that it is filed in. */
    default double secondsUntilBorder(String layer, CellKey filedIn, Vector3dc from, Vector3dc velocity) {
        return Double.POSITIVE_INFINITY;
    }

    /** Whether a body over a square must wait for the colliders that another process has nearby. */
    default boolean awaitsSolidsAround(String layer, Place place) {
        return false;
    }

    /** Whether another process moves an entity, so that neither physics nor an agent does. */
    default boolean isMovedElsewhere(LiveEntity entity) {
        return false;
    }

    /** The entities that another process, or the store that they share, may have under a key. It may wait. */
    default List<Long> holdersOf(String key) {
        return List.of();
    }

    /** Whether another process may have an entity that has gone from here. It may wait, and bring the entity here. */
    default boolean isElsewhere(long id) {
        return false;
    }

    /** Refuses a change to an entity that does not stand, unless it is this process's. It may wait. */
    default void checkChange(long id) {}

    /** Comes before a call that empties the store or cuts it anew, and may refuse it. */
    default void beforeReset(String call) {}

    /** The same for emptying one layer. */
    default void beforeClear(String layer) {
        beforeReset("clear");
    }

    /** Whether a layer holds no content of the game's, so that clearing all layers leaves it. */
    default boolean outlastsClear(String layer) {
        return false;
    }

    /** Comes before a call that sets or derives proxies. */
    default void beforeProxiesChange() {}

    /** Whether a frame runs only the game's {@code onUpdate} callbacks. */
    default boolean isSuspended() {
        return false;
    }
}
