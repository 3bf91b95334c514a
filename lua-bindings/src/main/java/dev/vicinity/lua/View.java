package dev.vicinity.lua;

import dev.vicinity.builtin.Atmosphere;
import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** What a script can ask of the window through {@code view} and {@code input}. With no window, nothing need be done. */
public interface View {
    /** Shows lines of text in a corner. An empty string hides them. */
    default void setText(String text) {}

    /** The distance in metres at which all has faded into the sky. 0 is no fog. */
    default void setFog(double distance) {}

    /** Sets the sun, the ambient light and the sky. */
    default void setAtmosphere(Atmosphere atmosphere) {}

    /** The distance in metres up to which the sun casts shadows. 0 is none. */
    default void setShadows(double distance) {}

    /** Whether the host's own use of the keys, the mouse and Escape is on. */
    default void setDefaultControls(boolean on) {}

    /** The window's size, and what it shows while no {@code Camera} component has the view. */
    default Eye eye() {
        return new Eye(new Vector3d(), new Quaterniond(), 55, 0.5, 50_000, 1280, 720);
    }

    /**
     * A camera in the world, which looks along its +Z.
     *
     * @param position in the world
     * @param rotation in the world
     * @param fov the vertical field of view in degrees
     * @param near the least depth that it shows
     * @param far the greatest
     * @param width of its picture, in pixels
     * @param height of its picture, in pixels
     */
    record Eye(Vector3dc position, Quaterniondc rotation, double fov, double near, double far, int width, int height) {}
}
