package dev.vicinity.ground.internal.tile;

import com.jme3.bounding.BoundingBox;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.VertexBuffer;
import com.jme3.util.BufferUtils;
import dev.vicinity.ground.internal.shape.Landscape;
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

/**
 * Makes the meshes of drawn pieces, on the worker. Each has a skirt: a wall that hangs from its rim to under the lowest
 * ground, so that no crack can open between it and a neighbour of any level.
 */
final class Meshes {
    /** Direct memory is only freed by a collection, which a level heap seldom brings on. */
    private static final int MOST_SPARES = 64;

    private static final int BYTES_PER_VERTEX = 36;

    final Landscape landscape;
    final boolean hasOneTexture;

    /** Samples along a side, and one more at each end: for the normals of the rim, and then for the skirt. */
    private final int across;

    private final BlockingQueue<Mesh> spares = new ArrayBlockingQueue<>(MOST_SPARES);
    private final VertexBuffer triangles = new VertexBuffer(VertexBuffer.Type.Index);

    Meshes(Landscape landscape, boolean hasOneTexture) {
        this.hasOneTexture = hasOneTexture;
        this.landscape = landscape;
        this.across = landscape.tileSquares + 3;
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
        boolean unused = spares.offer(patch.geometry().getMesh());
    }

    Patch build(CellKey square, int level) {
        long[] columns = indices(square.x(), level);
        long[] rows = indices(square.z(), level);
        double[] heights = landscape.grid(columns, rows);
        Vector3d corner = new Vector3d(
                landscape.originX + (double) columns[1] * landscape.spacing,
                heights[across + 1],
                landscape.originZ + (double) rows[1] * landscape.spacing);
        Mesh mesh = Objects.requireNonNullElseGet(spares.poll(), this::blank);
        fill(mesh, columns, rows, heights, hem(heights, level));
        return new Patch(new Geometry("terrain " + level + " " + square, mesh), corner);
    }

    /** Past the landscape's edge they repeat its last, which folds those squares flat. */
    private long[] indices(int square, int level) {
        long[] indices = new long[across];
        Arrays.setAll(indices, i -> landscape.clamp(((long) square * landscape.tileSquares + i - 1) << level));
        return indices;
    }

    /** How low the skirt hangs. Where the lowest ground is not known, a piece's side stands in for how far that may be. */
    private double hem(double[] heights, int level) {
        return Double.isNaN(landscape.lowest())
                ? Arrays.stream(heights).min().orElseThrow() - landscape.tileSide * (1L << level)
                : landscape.lowest() - landscape.spacing;
    }

    private void fill(Mesh mesh, long[] columns, long[] rows, double[] heights, double hem) {
        FloatBuffer positions = (FloatBuffer) reopen(mesh, VertexBuffer.Type.Position);
        FloatBuffer normals = (FloatBuffer) reopen(mesh, VertexBuffer.Type.Normal);
        FloatBuffer uvs = (FloatBuffer) reopen(mesh, VertexBuffer.Type.TexCoord);
        ByteBuffer colours = (ByteBuffer) reopen(mesh, VertexBuffer.Type.Color);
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
            Palette.put(colours, patches[at], heights[at] - landscape.base(), normal.y);
        }
        mesh.setBound(new BoundingBox());
        mesh.updateBound();
        mesh.updateCounts();
        mesh.clearCollisionData();
    }

    private static Buffer reopen(Mesh mesh, VertexBuffer.Type type) {
        VertexBuffer buffer = mesh.getBuffer(type);
        buffer.setUpdateNeeded();
        return buffer.getData().clear();
    }

    private Mesh blank() {
        int vertices = across * across;
        Mesh mesh = new Mesh();
        mesh.setBuffer(VertexBuffer.Type.Position, 3, BufferUtils.createFloatBuffer(3 * vertices));
        mesh.setBuffer(VertexBuffer.Type.Normal, 3, BufferUtils.createFloatBuffer(3 * vertices));
        mesh.setBuffer(VertexBuffer.Type.TexCoord, 2, BufferUtils.createFloatBuffer(2 * vertices));
        mesh.setBuffer(VertexBuffer.Type.Color, 4, BufferUtils.createByteBuffer(4 * vertices));
        mesh.getBuffer(VertexBuffer.Type.Color).setNormalized(true);
        mesh.setBuffer(triangles);
        return mesh;
    }
}
