package dev.vicinity.presenter;

import dev.vicinity.record.Table;

/**
 * Turns each component of one type into something in the scene, of class {@code T}. That comes and goes with its entity, so all that
 * is to last must be in the component's fields. Every step runs with no window too.
 *
 * <p>The steps for one thing run in the middle of the world's own work, and so cannot spawn, change or destroy an entity. What one
 * throws is logged, and harms nothing else.
 */
public interface Presenter<T> {
    /** The name of the component type. */
    String type();

    /** The fields that a component can have, with their defaults. */
    Table defaults();

    /** Throws an {@link dev.vicinity.record.InputException} to refuse fields that a game gives. It is given all of them. */
    default void check(Table fields) {}

    /**
     * Makes a thing from all of a component's fields. For an entity that streams in, this runs on another thread before it lands, and
     * perhaps more than once. So it must touch neither the scene nor the world.
     */
    T prepare(Table fields, Preparation preparation);

    /** Frees a thing that was prepared and will never be attached. It may run on any thread. */
    default void discard(T thing) {}

    /** The entity has come to stand, or has been given the component. {@link #setPresence} and {@link #move} follow at once. */
    void attach(T thing, Presented on);

    /** {@link Presented#presence} is new. */
    default void setPresence(T thing, Presented on) {}

    /** The entity has moved, or the scene's origin has. {@link Presented#node} follows by itself. */
    default void move(T thing, Presented on) {}

    /** The game has set some fields. Returns whether the thing has taken them on. If not, it is detached and another is prepared. */
    default boolean change(T thing, Presented on) {
        return false;
    }

    /** The fields are about to be stored, or read or set by the game: {@linkplain Presented#set set} those that the thing has changed. */
    default void store(T thing, Presented on) {}

    /** The entity or the component is going, or the world is closing. What is under {@link Presented#node} goes by itself. */
    default void detach(T thing, Presented on) {}

    /** Runs once in each frame in which any thing is attached, after the streaming step. It may call whatever a hook may. */
    default void update(double dt) {}
}
