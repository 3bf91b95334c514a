package dev.vicinity.presenter;

import com.jme3.math.Vector3f;
import com.jme3.scene.control.Control;

/**
 * A control that hears how its spatial is streamed, if that is captured or is an entity's {@code spatial()}. No method may change
 * entities. What one throws is logged, and harms nothing else.
 */
public interface StreamedControl extends Control {
    /** The spatial has returned as a copy, and stands in its place with its bodies in their space. Capture does not call it. */
    default void returned() {}

    /** The spatial is about to be written, for a release, a save or a bake, or because it has just been captured. */
    default void storing() {}

    /** The spatial is about to go, because its entity is released or destroyed. Let go of what is outside it. */
    default void leaving() {}

    /**
     * The scene's origin has moved by {@code shift}: take that from each place in the scene that the control holds. Jumps that came
     * while the spatial was away are told as one, before {@link #returned}.
     */
    default void originMoved(Vector3f shift) {}
}
