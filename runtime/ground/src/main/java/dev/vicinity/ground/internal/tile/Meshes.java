package dev.vicinity.ground.internal.tile;

import com.jme3.bounding.BoundingBox;
import com.jme3.math.ColorRGBA;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.VertexBuffer;
import com.jme3.util.BufferUtils;
import dev.vicinity.ground.internal.shape.Landscape;
import dev.vicinity.ground.internal.stamp.CutGrid;
import dev.vicinity.ground.internal.stamp.Touching;
import dev.vicinity.internal.space.CellKey;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/**
 * Makes the meshes of drawn pieces, on the worker. Each has a skirt: a wall that hangs from its rim to under the lowest
 * ground, so that no crack can open between it and a neighbour of any level.
 */
final class Meshes {
    /** Direct memory is only freed by a collection, which a level heap seldom brings on. */
    private static final int MOST_SPARES = 64;

    private static final int BYTES_PER_VERTEX = 36;

    /** Metres that a skirt hangs when it is taken up, which is enough for the seams of rounding. */
    private static final float SHORT_SKIRT = 0.05f;

    /** The numbers of a piece's vertices, before they are in its buffers. */
    private static final class Vertices {
        float[] positions;
        float[] normals;
        float[] uvs;
        float[] colours;

        /** Their heights with the skirt taken up. */
        float[] takenUp;

        Vertices(int count) {
            positions = new float[3 * count];
            normals = new float[3 * count];
            uvs = new float[2 * count];
            colours = new float[4 * count];
            takenUp = new float[count];
        }

        Vertices extended(CutGrid cut) {
            Vertices all = new Vertices(0);
            all.positions = cut.extend(positions, 3);
            all.normals = cut.extend(normals, 3);
            all.uvs = cut.extend(uvs, 2);
            all.colours = cut.extend(colours, 4);
            all.takenUp = cut.extend(takenUp, 1);
            return all;
        }
    }

    /** For its lattice. Each piece is built from the ground as it is by then. */
    final Landscape landscape;

    final boolean hasOneTexture;

    /** Samples along a side, and one more at each end: for the normals of the rim, and then for the skirt. */
    private final int across;

    private final BlockingQueue<Mesh> spares = new ArrayBlockingQueue<>(MOST_SPARES);

    /** Those with holes, which have triangles of their own. */
    private final BlockingQueue<Mesh> cutSpares = new ArrayBlockingQueue<>(MOST_SPARES / 4);

    /** The worker's, for piece after piece. */
    private final Vertices vertices;

    private final VertexBuffer triangles = new VertexBuffer(VertexBuffer.Type.Index);

    Meshes(Landscape landscape, boolean hasOneTexture) {
        this.hasOneTexture = hasOneTexture;
        this.landscape = landscape;
        this.across = landscape.tileSquares + 3;
        this.vertices = new Vertices(across * across);
        IntBuffer corners = BufferUtils.createIntBuffer(6 * (across - 1) * (across - 1));
        for (int row = 0; row < across - 1; row++) {
            for (int least = row * across; least < (row + 1) * across - 1; least++) {
                int greatest = least + across + 1;
                corners.put(least)
                        .put(greatest)
                        .put(least + 1)
                        .put(least)
                        .put(least + across)
                        .put(greatest);
            }
        }
        triangles.setupData(VertexBuffer.Usage.Static, 3, VertexBuffer.Format.UnsignedInt, corners.flip());
    }

    long bytesEach() {
        return (long) BYTES_PER_VERTEX * across * across;
    }

    /** On the frame thread, once it is out of the scene. */
    void recycle(Patch patch) {
        Mesh mesh = patch.geometry().getMesh();
        boolean unused = (mesh.getBuffer(VertexBuffer.Type.Index) == triangles ? spares : cutSpares).offer(mesh);
    }

    Patch build(Landscape ground, CellKey square, int level) {
        long[] columns = indices(square.x(), level);
        long[] rows = indices(square.z(), level);
        double[] heights = ground.grid(columns, rows);
        double[] x = rimTwice(ground.xOf(columns));
        double[] z = rimTwice(ground.zOf(rows));
        double apart = ground.spacing * (1L << level);
        Touching stamps = ground.stamps.over(x[0] - apart, z[0] - apart, x[across - 1] + apart, z[across - 1] + apart);
        work(columns, rows, heights, hem(heights, level, stamps), stamps.paint(x, z, apart));
        CutGrid cut = stamps.hasHoles() ? stamps.cut(x, z) : null;
        Vertices all = cut == null ? vertices : vertices.extended(cut);
        Mesh mesh = Objects.requireNonNullElseGet((cut == null ? spares : cutSpares).poll(), Mesh::new);
        fill(mesh, all, cut);
        return new Patch(
                new Geometry("terrain " + level + " " + square, mesh),
                new Vector3d(x[1], heights[across + 1], z[1]),
                new Skirt(mesh, all.positions, all.takenUp));
    }

    /** The vertices of the skirt lie under those of the rim. */
    private double[] rimTwice(double[] places) {
        places[0] = places[1];
        places[across - 1] = places[across - 2];
        return places;
    }

    /** Past the landscape's edge they repeat its last, which folds those squares flat. */
    private long[] indices(int square, int level) {
        long[] indices = new long[across];
        Arrays.setAll(indices, i -> landscape.clamp(((long) square * landscape.tileSquares + i - 1) << level));
        return indices;
    }

    /** How low the skirt hangs. Where the lowest ground is not known, a piece's side stands in for how far that may be. */
    private double hem(double[] heights, int level, Touching stamps) {
        return Double.isNaN(landscape.lowest())
                ? Arrays.stream(heights).min().orElseThrow() - landscape.tileSide * (1L << level)
                : Math.min(landscape.lowest(), stamps.lowest()) - landscape.spacing;
    }

    private void work(long[] columns, long[] rows, double[] heights, double hem, @Nullable ColorRGBA[] paint) {
        FloatBuffer positions = FloatBuffer.wrap(vertices.positions);
        FloatBuffer normals = FloatBuffer.wrap(vertices.normals);
        FloatBuffer uvs = FloatBuffer.wrap(vertices.uvs);
        FloatBuffer colours = FloatBuffer.wrap(vertices.colours);
        Vector3d normal = new Vector3d();
        double spacing = landscape.spacing;
        double[] patches = Palette.patches(columns, rows, spacing);
        for (int vertex = 0; vertex < heights.length; vertex++) {
            int i = Math.max(1, Math.min(vertex % across, across - 2));
            int j = Math.max(1, Math.min(vertex / across, across - 2));
            int at = j * across + i;
            double x = (double) (columns[i] - columns[1]) * spacing;
            double z = (double) (rows[j] - rows[1]) * spacing;
            positions
                    .put((float) x)
                    .put((float) ((at == vertex ? heights[at] : hem) - heights[across + 1]))
                    .put((float) z);
            vertices.takenUp[vertex] = (float) (heights[at] - heights[across + 1]) - (at == vertex ? 0 : SHORT_SKIRT);
            normal.set(
                            (heights[at - 1] - heights[at + 1])
                                    / Math.max(1, (double) (columns[i + 1] - columns[i - 1])),
                            spacing,
                            (heights[at - across] - heights[at + across])
                                    / Math.max(1, (double) (rows[j + 1] - rows[j - 1])))
                    .normalize();
            normals.put((float) normal.x).put((float) normal.y).put((float) normal.z);
            if (hasOneTexture) {
                // jME puts an image's first row at v = 1, and a heightmap has its own at the least z.
                uvs.put((float) landscape.share(columns[i])).put((float) (1 - landscape.share(rows[j])));
            } else {
                uvs.put((float) (x / landscape.tileSide)).put((float) (z / landscape.tileSide));
            }
            Palette.put(colours, patches[at], heights[at] - landscape.base(), normal.y, paint[at]);
        }
    }

    private void fill(Mesh mesh, Vertices all, @Nullable CutGrid cut) {
        ((FloatBuffer) reopen(mesh, VertexBuffer.Type.Position, VertexBuffer.Format.Float, 3, all.positions.length))
                .put(all.positions)
                .rewind();
        ((FloatBuffer) reopen(mesh, VertexBuffer.Type.Normal, VertexBuffer.Format.Float, 3, all.normals.length))
                .put(all.normals)
                .rewind();
        ((FloatBuffer) reopen(mesh, VertexBuffer.Type.TexCoord, VertexBuffer.Format.Float, 2, all.uvs.length))
                .put(all.uvs)
                .rewind();
        ByteBuffer colours = (ByteBuffer)
                reopen(mesh, VertexBuffer.Type.Color, VertexBuffer.Format.UnsignedByte, 4, all.colours.length);
        for (int at = 0; at < all.colours.length; at++) {
            colours.put(at, (byte) Math.round(all.colours[at] * 255));
        }
        mesh.getBuffer(VertexBuffer.Type.Color).setNormalized(true);
        if (cut != null) {
            int[] left = cut.triangles();
            // jME cannot draw a mesh with no triangle, so a piece that is all hole has one with no area.
            int[] corners = left.length == 0 ? new int[3] : left;
            ((IntBuffer) reopen(mesh, VertexBuffer.Type.Index, VertexBuffer.Format.UnsignedInt, 3, corners.length))
                    .put(corners)
                    .rewind();
        } else if (mesh.getBuffer(VertexBuffer.Type.Index) == null) {
            mesh.setBuffer(triangles);
        }
        mesh.setBound(new BoundingBox());
        mesh.updateBound();
        mesh.updateCounts();
        mesh.clearCollisionData();
    }

    /** A buffer for so many numbers. One that has had to grow has room to spare, since a hole that is dragged changes its size each time. */
    private static Buffer reopen(Mesh mesh, VertexBuffer.Type type, VertexBuffer.Format format, int each, int numbers) {
        VertexBuffer buffer = mesh.getBuffer(type);
        Buffer data = buffer == null
                ? VertexBuffer.createBuffer(format, each, numbers / each)
                : buffer.getData().capacity() < numbers
                        ? VertexBuffer.createBuffer(format, each, numbers / each * 9 / 8)
                        : buffer.getData();
        mesh.setBuffer(type, each, format, data.clear().limit(numbers));
        return data;
    }
}
