package dev.vicinity.editor.internal.tool;

import java.awt.Color;
import org.joml.Vector2dc;

/** Flat shapes over the 3D view, in points. */
public interface Sketch {
    void line(Vector2dc from, Vector2dc to, double thickness, Color colour);

    void triangle(Vector2dc a, Vector2dc b, Vector2dc c, Color colour);

    void dot(Vector2dc middle, double radius, Color colour);
}
