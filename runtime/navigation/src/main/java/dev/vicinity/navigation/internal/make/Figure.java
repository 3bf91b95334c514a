package dev.vicinity.navigation.internal.make;

import static java.util.Objects.requireNonNull;

import dev.vicinity.ground.internal.geometry.ColliderBox;
import dev.vicinity.internal.art.Lease;
import dev.vicinity.internal.asset.Assets;
import dev.vicinity.internal.asset.Look;
import dev.vicinity.internal.asset.Triangles;
import dev.vicinity.internal.space.Box;
import dev.vicinity.navigation.internal.tile.Fingerprint;
import dev.vicinity.record.Table;
import it.unimi.dsi.fastutil.floats.FloatArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import org.joml.Matrix4x3d;
import org.joml.Vector3d;

/** Triangles that fill the 1 m cube around the origin, each anticlockwise from outside. */
final class Figure {
    static final Figure CUBE = new Figure(
            new float[] {
                -.5f, -.5f, -.5f, .5f, -.5f, -.5f, -.5f, .5f, -.5f, .5f, .5f, -.5f, -.5f, -.5f, .5f, .5f, -.5f, .5f,
                -.5f, .5f, .5f, .5f, .5f, .5f
            },
            new int[] {
                0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7,
                3
            });

    /** The most, in metres, by which a round figure falls short of its true surface, unless it is vast. */
    private static final double ROUNDNESS = 0.02;

    private static final int MOST_RINGS_OF_A_CAP = 24;

    final float[] positions;
    final int[] indices;

    private Figure(float[] positions, int[] indices) {
        this.positions = positions;
        this.indices = indices;
    }

    /** Two caps that take a share of the height, with a cylinder between them. */
    static Figure rounded(double caps, double longestRadius) {
        int rings = (int) Math.max(
                2, Math.min(Math.ceil(Math.PI / 4 * Math.sqrt(longestRadius / (2 * ROUNDNESS))), MOST_RINGS_OF_A_CAP));
        int points = 4 * rings;
        FloatArrayList positions = new FloatArrayList();
        IntArrayList indices = new IntArrayList();
        for (int ring = 0; ring < 2 * rings + 2; ring++) {
            boolean isUpper = ring > rings;
            double latitude = Math.PI / 2 * (ring - rings - (isUpper ? 1 : 0)) / rings;
            for (int point = 0; point < points; point++) {
                double longitude = 2 * Math.PI * point / points;
                positions.add((float) (StrictMath.cos(latitude) * StrictMath.cos(longitude) / 2));
                positions.add((float) (((isUpper ? 1 - caps : caps - 1) + caps * StrictMath.sin(latitude)) / 2));
                positions.add((float) (StrictMath.cos(latitude) * StrictMath.sin(longitude) / 2));
                int here = ring * points + point;
                int next = ring * points + (point + 1) % points;
                if (ring > 0) {
                    indices.addAll(IntList.of(here - points, here, next, here - points, next, next - points));
                }
            }
        }
        return new Figure(positions.toFloatArray(), indices.toIntArray());
    }

    /** A model's triangles in their rest pose. They are art, and stay in the cache after the model itself has gone. */
    static Figure of(String model, Assets assets, Lease lease) {
        return lease.get(assets.keyOfShape(model, Figure.class), load -> {
            Table fields = Table.of("model", model);
            try (Lease nested = load.needs().nested()) {
                Look look = requireNonNull(assets.look(fields, nested));
                Box bounds = ColliderBox.of(Table.EMPTY, assets.extents(fields, nested));
                Vector3d size = bounds.size();
                Triangles triangles = look.triangles(new Matrix4x3d()
                        .scale(inverse(size.x), inverse(size.y), inverse(size.z))
                        .translate(bounds.centre().negate()));
                load.memory().addOther((long) Float.BYTES * (triangles.positions.length + triangles.indices.length));
                return new Figure(triangles.positions, triangles.indices);
            }
        });
    }

    long fingerprint() {
        Fingerprint print = new Fingerprint();
        for (int index : indices) {
            print.add(positions[3 * index]).add(positions[3 * index + 1]).add(positions[3 * index + 2]);
        }
        return print.value();
    }

    private static double inverse(double size) {
        return size > 0 ? 1 / size : 1;
    }
}
