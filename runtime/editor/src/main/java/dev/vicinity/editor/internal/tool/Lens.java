package dev.vicinity.editor.internal.tool;

import dev.vicinity.authoring.text.Cells;
import dev.vicinity.editor.internal.session.Editor;
import dev.vicinity.editor.internal.session.Viewer;
import dev.vicinity.inspector.internal.draw.Palette;
import java.awt.Color;
import java.util.List;
import org.joml.Matrix3d;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** Turns places in the world into points of the window, and back. The camera faces along its +Z, which puts its +X on the left. */
public final class Lens {
    private static final double NEAR = 0.3;

    public final Vector3dc eye;
    private final Matrix3d toWorld;
    private final Cells map;
    private final double width;
    private final double height;

    /** Points across something that is as wide as it is far. */
    private final double focalLength;

    public Lens(Editor editor, double width, double height) {
        eye = editor.viewer.position();
        toWorld = new Matrix3d().rotation(editor.viewer.rotation());
        map = editor.map.document.layers().world().cells();
        this.width = width;
        this.height = height;
        focalLength = height / 2 / Math.tan(Math.toRadians(Viewer.FOV / 2));
    }

    /** The unit vector from the eye through the pointer. */
    public Vector3d ray(Pointer at) {
        return toWorld.transform(new Vector3d(width / 2 - at.x(), height / 2 - at.y(), focalLength))
                .normalize();
    }

    /** Null for a place behind the camera. */
    public @Nullable Vector2d project(Vector3dc place) {
        Vector3d seen = seen(place);
        return seen.z < NEAR ? null : onScreen(seen);
    }

    public double metresPerPoint(Vector3dc place) {
        return Math.max(NEAR, seen(place).z) / focalLength;
    }

    /** On a map that wraps, the repeat of a place that is in sight. */
    Vector3d near(Vector3dc place) {
        return map.beside(place, eye);
    }

    /** Where the pointer's ray meets a plane; null if it does not, or only very far off. */
    @Nullable
    Vector3d onPlane(Pointer at, Vector3dc point, Vector3dc normal) {
        Vector3d ray = ray(at);
        double distance = near(point).sub(eye).dot(normal) / ray.dot(normal);
        return distance > 0 && distance < Picker.FURTHEST ? ray.mul(distance).add(eye) : null;
    }

    /** How far along a line its nearest place to the pointer's ray lies. Not a number if it points at the camera. */
    double along(Pointer at, Vector3dc point, Vector3dc axis) {
        Vector3d ray = ray(at);
        Vector3d offset = near(point).sub(eye);
        double cosine = axis.dot(ray);
        double beyond = (offset.dot(ray) - cosine * offset.dot(axis)) / (1 - cosine * cosine);
        return Math.abs(cosine) > 0.999 || beyond < 0 ? Double.NaN : cosine * beyond - offset.dot(axis);
    }

    /** Draws the part of a line that is before the camera. */
    void line(Sketch sketch, Vector3dc from, Vector3dc to, double thickness, Color colour) {
        Vector3d a = seen(from);
        Vector3d b = toWorld.transformTranspose(to.sub(from, new Vector3d())).add(a);
        if (a.z >= NEAR || b.z >= NEAR) {
            Vector3d cut = a.lerp(b, (NEAR - a.z) / (b.z - a.z), new Vector3d());
            sketch.line(onScreen(a.z < NEAR ? cut : a), onScreen(b.z < NEAR ? cut : b), thickness, colour);
        }
    }

    void path(Sketch sketch, List<Vector3d> places, double thickness, Color colour) {
        for (int i = 1; i < places.size(); i++) {
            line(sketch, places.get(i - 1), places.get(i), thickness, colour);
        }
    }

    void dot(Sketch sketch, Vector3dc place, double radius, Color colour) {
        Vector2d point = project(place);
        if (point != null) {
            sketch.dot(point, radius + 1.5, Palette.WELL);
            sketch.dot(point, radius, colour);
        }
    }

    /** {@code corners} are as {@link EntityNode#corners} gives them. */
    void box(Sketch sketch, List<Vector3d> corners, double thickness, Color colour) {
        for (int corner = 0; corner < corners.size(); corner++) {
            for (int axis = 1; axis < corners.size(); axis *= 2) {
                if ((corner & axis) == 0) {
                    line(sketch, corners.get(corner), corners.get(corner | axis), thickness, colour);
                }
            }
        }
    }

    /** Points from the pointer to a place; infinite for one behind the camera. */
    double distance(Pointer at, Vector3dc place) {
        Vector2d point = project(place);
        return point == null ? Double.POSITIVE_INFINITY : at.distance(point);
    }

    double distance(Pointer at, List<Vector3d> path) {
        double least = Double.POSITIVE_INFINITY;
        for (int i = 1; i < path.size(); i++) {
            Vector2d from = project(path.get(i - 1));
            Vector2d to = project(path.get(i));
            least = from == null || to == null ? least : Math.min(least, at.distance(from, to));
        }
        return least;
    }

    private Vector3d seen(Vector3dc place) {
        return toWorld.transformTranspose(near(place).sub(eye));
    }

    private Vector2d onScreen(Vector3dc seen) {
        return new Vector2d(
                width / 2 - focalLength * seen.x() / seen.z(), height / 2 - focalLength * seen.y() / seen.z());
    }
}
