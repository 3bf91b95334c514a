package dev.vicinity.ground;

import com.jme3.math.Vector3f;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import com.jme3.scene.VertexBuffer;
import com.jme3.scene.debug.WireBox;
import com.jme3.scene.shape.Box;
import com.jme3.scene.shape.Quad;
import com.jme3.scene.shape.Sphere;
import dev.vicinity.AssetResolver;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Small models whose origins are not in their middles. */
final class Figures implements AssetResolver {
    final List<String> asked = new CopyOnWriteArrayList<>();

    static Table vector(double x, double y, double z) {
        return Table.of("x", x, "y", y, "z", z);
    }

    static EntityRecord collider(Object... fields) {
        return EntityRecord.named("collider").withComponent("Collider", Table.of(fields));
    }

    @Override
    public Spatial model(String name) {
        asked.add(name);
        if (name.equals("nothing")) {
            return new Node(name);
        }
        Mesh mesh = switch (name.split(" ", -1)[0]) {
            case "post" -> new Box(new Vector3f(-.2f, 0, -.2f), new Vector3f(.2f, 2, .2f));
            case "corner" -> corner();
            case "sheet" -> new Quad(2, 4);
            case "ball" -> new Sphere(52, 100, 1);
            case "wire" -> new WireBox(1, 2, 3);
            default -> null;
        };
        return mesh == null ? null : new Geometry(name, mesh);
    }

    /** The tetrahedron between the origin and 4 m along each axis. */
    private static Mesh corner() {
        Mesh mesh = new Mesh();
        mesh.setBuffer(VertexBuffer.Type.Position, 3, new float[] {0, 0, 0, 4, 0, 0, 0, 4, 0, 0, 0, 4});
        mesh.setBuffer(VertexBuffer.Type.Index, 3, new short[] {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3});
        mesh.updateBound();
        return mesh;
    }
}
