package dev.vicinity.presenter;

import com.jme3.scene.Node;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.Table;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** One component that a {@link Presenter} shows. It is valid from the thing's {@code attach} to the end of its {@code detach}. */
public interface Presented {
    /** Its entity, whose handle {@code Entities.byId} gives. */
    EntityRef entity();

    /** All the fields, with the defaults of those that were never set. */
    Table fields();

    /** Sets a field, with no call of {@link Presenter#change}. A new value makes the entity's group a changed one, which a save holds. */
    void set(String field, @Nullable Object value);

    /** Whether the entity is active, and drawn. */
    Presence presence();

    /** Where the entity is in the world. */
    Vector3d worldPosition();

    /** Where the entity is in the scene: measured from the moving origin, and on the viewer's side of a map that wraps. */
    com.jme3.math.Transform sceneTransform();

    /** A node at the entity's place, made at the first call. It is in the scene, and its controls run, while the entity is visible. */
    Node node();

    /** The root of the world's scene, for what must light or reach all of it. */
    Node sceneRoot();

    /**
     * Has the entity's scripts hear of an event, once this frame's presenters have been updated, unless they have stopped by then.
     * The arguments are {@linkplain dev.vicinity.record.Values stored values}.
     */
    void send(String event, Object... arguments);
}
