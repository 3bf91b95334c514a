package dev.vicinity.internal.stamp;

import dev.vicinity.internal.space.Box;
import dev.vicinity.internal.space.BoxIndex;
import dev.vicinity.internal.space.GroundArea;
import dev.vicinity.record.Stamp;
import java.util.List;
import org.joml.Vector3d;

/** Roughly the ground under some stamps, whatever the terrain. */
final class StampedArea implements GroundArea {
    /** Metres beyond its falloff in which a stamp may move the triangles of a terrain of the usual fineness. */
    private static final double MARGIN = 6;

    /** A straight stretch of road has at most so many boxes, of about so many metres. */
    private static final int MOST_BOXES = 32;

    private static final double STRIDE = 128;

    private final BoxIndex<Integer> boxes = new BoxIndex<>();
    private int count;

    StampedArea(List<Stamp> stamps) {
        for (Stamp stamp : stamps) {
            if (stamp instanceof Stamp.Road road) {
                addRoad(road);
            } else if (stamp instanceof Stamp.Flatten) {
                Stamp.Bounds bounds = stamp.bounds();
                add(Box.between(bounds.minX(), 0, bounds.minZ(), bounds.maxX(), 0, bounds.maxZ()));
            }
        }
    }

    @Override
    public boolean meets(double minX, double minZ, double maxX, double maxZ) {
        Box square = Box.between(minX, 0, minZ, maxX, 0, maxZ);
        boolean[] found = {false};
        boxes.visit(box -> !found[0] && box.meets(square), number -> found[0] = true);
        return found[0];
    }

    private void addRoad(Stamp.Road road) {
        List<Vector3d> line = road.centreLine().stream()
                .map(point -> new Vector3d(point.x(), 0, point.z()))
                .toList();
        double reach = road.width() / 2 + road.falloff();
        for (int i = 0; i < line.size(); i++) {
            Vector3d from = line.get(Math.max(0, i - 1));
            int parts = (int) Math.min(MOST_BOXES, 1 + from.distance(line.get(i)) / STRIDE);
            for (int part = 0; part < parts; part++) {
                add(Box.around(from.lerp(line.get(i), (double) part / parts, new Vector3d()), reach)
                        .enclose(Box.around(from.lerp(line.get(i), (part + 1.0) / parts, new Vector3d()), reach)));
            }
        }
    }

    private void add(Box box) {
        boxes.put(count++, box.widen(MARGIN));
    }
}
