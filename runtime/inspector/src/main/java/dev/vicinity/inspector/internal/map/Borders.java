package dev.vicinity.inspector.internal.map;

import com.jme3.asset.AssetManager;
import com.jme3.material.Material;
import com.jme3.material.Materials;
import com.jme3.material.RenderState;
import com.jme3.renderer.Camera;
import com.jme3.renderer.queue.RenderQueue;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.Node;
import com.jme3.scene.VertexBuffer;
import com.jme3.util.BufferUtils;
import dev.vicinity.Origin;
import java.nio.FloatBuffer;
import org.joml.Vector3d;

/**
 * The borders of the cells near the camera, in the 3D view. Cells have no height and the ground may be anywhere, so
 * there is a grid at height 0, and the nearest corners have posts that go from eye level down through any ground.
 */
public final class Borders {
    private static final int CELLS_OF_GRID = 32;
    private static final int CELLS_OF_POSTS = 6;
    private static final int CELLS_DEEP = 8;

    /** In metres, so that the grid does not fight with flat ground. */
    private static final double LIFT = 0.3;

    public final Node root = new Node("cell borders");

    private final Geometry grid = lines(CELLS_OF_GRID, 1, 0, 0, 0, 0, 1);
    private final Geometry posts = lines(CELLS_OF_POSTS, 0, -CELLS_DEEP, 0);

    public Borders(AssetManager assets) {
        Material material = new Material(assets, Materials.UNSHADED);
        material.setBoolean("VertexColor", true);
        material.getAdditionalRenderState().setBlendMode(RenderState.BlendMode.Alpha);
        material.getAdditionalRenderState().setDepthWrite(false);
        root.attachChild(grid);
        root.attachChild(posts);
        root.setMaterial(material);
        root.setQueueBucket(RenderQueue.Bucket.Transparent);
    }

    public void follow(Camera camera, Origin origin, CellSquares squares) {
        Viewpoint from = Viewpoint.of(camera, origin);
        double x = squares.edgeX(squares.column(from.x()));
        double z = squares.edgeZ(squares.row(from.z()));
        grid.setLocalTranslation(origin.toScene(new Vector3d(x, LIFT, z)));
        posts.setLocalTranslation(origin.toScene(new Vector3d(x, from.y(), z)));
        grid.setLocalScale((float) squares.size());
        posts.setLocalScale((float) squares.size());
        root.updateGeometricState();
    }

    /** From every corner within reach, a line along each offset. They are in cells, and fade with distance. */
    private static Geometry lines(int reach, float... offsets) {
        int vertices = 4 * reach * reach * 2 * offsets.length / 3;
        FloatBuffer positions = BufferUtils.createFloatBuffer(3 * vertices);
        FloatBuffer colours = BufferUtils.createFloatBuffer(4 * vertices);
        for (int x = 1 - reach; x <= reach; x++) {
            for (int z = 1 - reach; z <= reach; z++) {
                float opacity = (float) Math.max(0, Math.min(1.5 * (1 - Math.hypot(x - 0.5, z - 0.5) / reach), 0.9));
                for (int i = 0; i < offsets.length; i += 3) {
                    positions.put(new float[] {x, 0, z, x + offsets[i], offsets[i + 1], z + offsets[i + 2]});
                    colours.put(new float[] {1, 1, 1, opacity, 1, 1, 1, opacity});
                }
            }
        }
        Mesh mesh = new Mesh();
        mesh.setMode(Mesh.Mode.Lines);
        mesh.setBuffer(VertexBuffer.Type.Position, 3, positions.flip());
        mesh.setBuffer(VertexBuffer.Type.Color, 4, colours.flip());
        mesh.updateBound();
        return new Geometry("lines", mesh);
    }
}
