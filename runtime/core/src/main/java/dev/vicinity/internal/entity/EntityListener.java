package dev.vicinity.internal.entity;

import dev.vicinity.internal.diff.Property;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import org.jspecify.annotations.Nullable;

/** Hears of changes to entities. It runs none of the game's code. The {@code check} methods may refuse by throwing. */
public interface EntityListener {
    /** Whether it is also told when a model with no other component, parent or child is shown or hidden. */
    default boolean heedsLoneModels() {
        return false;
    }

    /** Some entities are about to come under a parent. */
    default void checkAdoption(LiveEntity parent, @Nullable LiveEntity moving, int count) {}

    default void checkMove(LiveEntity entity, Transform transform) {}

    /** The game is about to set fields of a {@code StreamingSource}, which have not been checked. */
    default void settingSource(LiveEntity entity, Table given) {}

    /** The last check before the game sets some fields of a component. The entity is null if it is being spawned. */
    default void checkFields(@Nullable LiveEntity entity, String type, Table given) {}

    /** One entity has come to stand, after its parent. Dormant entities are neither shown nor hidden. */
    default void shown(LiveEntity entity) {}

    default void hidden(LiveEntity entity) {}

    /** One entity has been activated or deactivated. */
    default void presenceChanged(LiveEntity entity) {}

    /** One entity has come into view or gone out of it. */
    default void cullingChanged(LiveEntity entity) {}

    /** The game has made a tree. */
    default void spawned(LiveEntity top) {}

    /** The game is destroying a tree, which is still whole. */
    default void destroying(LiveEntity top) {}

    /** It is about to leave its parent, if it has one. */
    default void reparenting(LiveEntity entity) {}

    default void reparented(LiveEntity entity) {}

    /** Its own transform has changed, and with it its descendants' places. */
    default void moved(LiveEntity entity) {}

    /** Its name, one of its attributes or its replication has changed. */
    default void changed(LiveEntity entity, Property property) {}

    /** A component was added, set or removed. */
    default void componentChanged(LiveEntity entity, String type) {}

    /** The game has added a component or removed one, which is also a change. */
    default void componentAddedOrRemoved(LiveEntity entity, String type) {}

    /** The game has defined the type of a component that the entity had already. */
    default void redefined(LiveEntity entity, String type) {}

    /** A script has changed it in a way that its {@code store} hook has yet to bring in. */
    default void hasUnstoredChange(LiveEntity entity) {}

    /** Asks for what a listener holds of an entity to be written back to it, before it is stored. */
    default void storing(LiveEntity entity) {}

    /** It has become {@linkplain LiveEntity#isUnstorable unstorable}, or storable again. */
    default void storableChanged(LiveEntity entity) {}
}
