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
import java.util.stream.IntStream;

/** Small models whose origins are not in their middles. */
final class Figures implements AssetResolver {
    final List<String> asked = new CopyOnWriteArrayList<>();

    static Table vector(double x, double y, double z) {
        return Table.of("x", x, "y", y, "z", z);
    }

    static EntityRecord collider(Object... fields) {
        return EntityRecord.named("collider").withComponent("Collider", Table.of(fields));
    }

    /** A body of about 1 m that rests with its lowest point 0.5 m under its entity. */
    static EntityRecord body(String kind) {
        EntityRecord body = switch (kind) {
            case "hull" -> collider("shape", "mesh").withModel("@builtin::meshes.cube");
            case "table" ->
                collider("size", vector(1, 0.06, 1), "offset", vector(0, 0.47, 0))
                        .withChildren(IntStream.range(0, 4)
                                .mapToObj(leg -> collider("size", vector(0.08, 1, 0.08))
                                        .at(leg % 2 == 0 ? -0.45 : 0.45, 0, leg < 2 ? -0.45 : 0.45))
                                .toList());
            case "character" ->
                collider("shape", "capsule", "size", vector(0.7, 1.8, 0.7), "offset", vector(0, 0.4, 0));
            default -> collider("shape", kind);
        };
        return body.withComponent(kind.equals("character") ? "Character" : "RigidBody", Table.EMPTY);
    }

    /** A level floor, whose top is at the entity. */
    static EntityRecord floor(String kind, double side) {
        return switch (kind) {
            case "grid" -> collider("shape", "mesh").withModel("grid").scaled(side, 1, side);
            case "mesh" ->
                collider("shape", "mesh", "size", vector(side, 0.2, side), "offset", vector(0, -0.1, 0))
                        .withModel("@builtin::meshes.cube");
            case "thin" -> collider("size", vector(side, 0.01, side), "offset", vector(0, -0.005, 0));
            case "terrain" -> EntityRecord.named("Ground").withComponent("TerrainStream", Table.EMPTY);
            default -> collider("size", vector(side, 1, side), "offset", vector(0, -0.5, 0));
        };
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
            case "grid" -> grid();
            case "wire" -> new WireBox(1, 2, 3);
            default -> null;
        };
        return mesh == null ? null : new Geometry(name, mesh);
    }

    /** A level square of 1 m around the origin, with no thickness, in 800 triangles. */
    private static Mesh grid() {
        int side = 21;
        float[] points = new float[3 * side * side];
        for (int at = 0; at < side * side; at++) {
            points[3 * at] = at % side / (side - 1f) - .5f;
            points[3 * at + 2] = Math.floorDiv(at, side) / (side - 1f) - .5f;
        }
        Mesh mesh = new Mesh();
        mesh.setBuffer(VertexBuffer.Type.Position, 3, points);
        mesh.setBuffer(
                VertexBuffer.Type.Index,
                3,
                IntStream.range(0, side * (side - 1))
                        .filter(at -> at % side < side - 1)
                        .flatMap(at -> IntStream.of(at, at + side, at + 1, at + 1, at + side, at + side + 1))
                        .toArray());
        mesh.updateBound();
        return mesh;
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
