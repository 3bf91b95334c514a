package dev.vicinity.ground.internal.geometry;

import it.unimi.dsi.fastutil.floats.FloatArrayList;
import it.unimi.dsi.fastutil.floats.FloatList;
import java.util.List;
import org.joml.Vector3dc;

/** The convex hull of a figure that has been fitted into the 1 m cube. It serves that figure at every size. */
public record ConvexHull(FloatList corners, MassProperties mass) {
    public static final ConvexHull CUBE = new ConvexHull(
            FloatList.of(new float[] {
                -.5f, -.5f, -.5f, .5f, -.5f, -.5f, -.5f, .5f, -.5f, .5f, .5f, -.5f, -.5f, -.5f, .5f, .5f, -.5f, .5f,
                -.5f, .5f, .5f, .5f, .5f, .5f
            }),
            MassProperties.CUBE);

    /** Minie takes the square of their number in time to build a shape: seconds for ten thousand. */
    private static final int MOST_CORNERS = 1024;

    public static ConvexHull around(float[] points) {
        List<List<Vector3dc>> faces = QuickHull.facesAround(points, MOST_CORNERS);
        FloatList corners = new FloatArrayList();
        faces.stream()
                .flatMap(List::stream)
                .distinct()
                .forEach(corner ->
                        corners.addAll(FloatList.of((float) corner.x(), (float) corner.y(), (float) corner.z())));
        Vector3dc apex = faces.get(0).get(0);
        return new ConvexHull(
                new FloatArrayList(corners),
                MassProperties.sum(faces.stream()
                        .map(face -> MassProperties.tetrahedron(apex, face.get(0), face.get(1), face.get(2)))
                        .toList()));
    }
}
