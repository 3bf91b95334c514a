package dev.vicinity.ground.internal.body;

import com.jme3.bullet.collision.shapes.BoxCollisionShape;
import com.jme3.bullet.collision.shapes.CapsuleCollisionShape;
import com.jme3.bullet.collision.shapes.CollisionShape;
import com.jme3.bullet.collision.shapes.HullCollisionShape;
import com.jme3.bullet.collision.shapes.MeshCollisionShape;
import com.jme3.bullet.collision.shapes.SphereCollisionShape;
import com.jme3.bullet.collision.shapes.infos.IndexedMesh;
import com.jme3.math.FastMath;
import com.jme3.math.Vector3f;
import dev.vicinity.internal.art.Lease;
import dev.vicinity.internal.asset.Assets;
import dev.vicinity.internal.asset.Look;
import dev.vicinity.internal.asset.Triangles;
import dev.vicinity.internal.asset.WeakCache;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.stream.IntStream;
import org.joml.Matrix4x3d;
import org.jspecify.annotations.Nullable;

/** Collision shapes, shared by all entities of one form and size. Any thread may ask. */
final class Shapes {
    /** What a shape is made from. {@code model} is the fields of a {@code Model}, for a mesh or a hull. */
    record Form(String kind, @Nullable Table model, Vector3f size) {
        private static final float SMALLEST = 0.002f;
        private static final float LARGEST = 1e6f;

        /** A mesh that moves collides as the hull around it, and one with no model as a box. */
        static Form of(LiveEntity entity, Object kind, boolean moves) {
            Table model = entity.fields(Builtin.MODEL);
            Transform world = entity.worldTransform();
            Vector3f size = new Vector3f(extent(world.sx()), extent(world.sy()), extent(world.sz()));
            if (kind.equals("mesh") && model != null && model.get("model") != null) {
                return new Form(moves ? "hull" : "mesh", model.with("color", null), size);
            }
            return new Form(
                    kind.equals("mesh") ? "box" : (String) kind,
                    null,
                    size.set(Math.abs(size.x), Math.abs(size.y), Math.abs(size.z)));
        }

        private static float extent(double scale) {
            return (float) Math.copySign(Math.max(SMALLEST, Math.min(Math.abs(scale), LARGEST)), scale);
        }
    }

    private static final float HULL_MARGIN = 0.005f;
    private static final int RINGS_OF_A_CAP = 4;
    private static final int POINTS_OF_A_RING = 16;

    private final Assets assets;
    private final WeakCache<Form, CollisionShape> shapes = new WeakCache<>();

    /** Holds each mesh that the worker has built for as long as its entity lasts. */
    private final Map<LiveEntity, CollisionShape> prepared = Collections.synchronizedMap(new WeakHashMap<>());

    Shapes(Assets assets) {
        this.assets = assets;
    }

    CollisionShape of(Form form) {
        return shapes.get(form, this::make);
    }

    /** Of a sphere around the entity that encloses it. */
    double radius(Form form) {
        try (Lease lease = assets.cache.lease()) {
        Look look = assets.look(form.model(), lease);
        Vector3f size = form.size();
        return look == null
                ? size.length() / 2
                : look.radius() * Math.max(Math.abs(size.x), Math.max(Math.abs(size.y), Math.abs(size.z)));
        }
    }

    /** On the worker, since sorting a mesh's triangles can take longer than a frame. */
    void prepare(LiveEntity entity, Lease lease) {
        Table collider = entity.fields(BodyFields.COLLIDER);
        if (collider != null && "mesh".equals(collider.get("shape"))) {
            prepared.put(
                    entity,
                    of(Form.of(entity, "mesh", entity.anyAbove(above -> above.fields(BodyFields.RIGID_BODY) != null))));
        }
    }

    private CollisionShape make(Form form) {
        Vector3f size = form.size();
        Triangles triangles;
        try (Lease lease = assets.cache.lease()) {
            Look look = assets.look(form.model(), lease);
            triangles = look == null ? null : look.triangles(new Matrix4x3d().scale(size.x, size.y, size.z));
        }
        if (triangles != null && !triangles.isEmpty()) {
            List<Vector3f> corners = Arrays.stream(triangles.indices)
                    .mapToObj(i -> new Vector3f(
                            triangles.positions[3 * i], triangles.positions[3 * i + 1], triangles.positions[3 * i + 2]))
                    .toList();
            return form.kind().equals("hull") ? hull(new LinkedHashSet<>(corners)) : mesh(corners);
        }
        return switch (form.kind()) {
            case "sphere" -> rounded(size, size.y);
            case "capsule" -> rounded(size, Math.min(size.y, Math.min(size.x, size.z)));
            default -> box(size);
        };
    }

    private static CollisionShape mesh(List<Vector3f> corners) {
        CollisionShape mesh = new MeshCollisionShape(
                true,
                new IndexedMesh(
                        corners.toArray(Vector3f[]::new),
                        IntStream.range(0, corners.size()).toArray()));
        mesh.setMargin(HULL_MARGIN);
        mesh.setContactFilterEnabled(true);
        return mesh;
    }

    private static CollisionShape box(Vector3f size) {
        BoxCollisionShape box = new BoxCollisionShape(Math.abs(size.x) / 2, Math.abs(size.y) / 2, Math.abs(size.z) / 2);
        Vector3f half = box.getHalfExtents(null);
        box.setMargin(Math.min(box.getMargin(), Math.min(half.x, Math.min(half.y, half.z)) / 4));
        return box;
    }

    /** Two caps that are together {@code caps} high, with a cylinder between them. Bullet's own must be round. */
    private static CollisionShape rounded(Vector3f size, float caps) {
        if (size.x == size.z && size.x == caps) {
            return size.y == caps
                    ? new SphereCollisionShape(caps / 2)
                    : new CapsuleCollisionShape(caps / 2, size.y - caps);
        }
        Set<Vector3f> points = new LinkedHashSet<>();
        for (int ring = 0; ring <= RINGS_OF_A_CAP; ring++) {
            float latitude = FastMath.HALF_PI * ring / RINGS_OF_A_CAP;
            float y = (size.y - caps + caps * FastMath.sin(latitude)) / 2;
            for (int point = 0; point < (ring == RINGS_OF_A_CAP ? 1 : POINTS_OF_A_RING); point++) {
                float longitude = FastMath.TWO_PI * point / POINTS_OF_A_RING;
                float x = size.x / 2 * FastMath.cos(latitude) * FastMath.cos(longitude);
                float z = size.z / 2 * FastMath.cos(latitude) * FastMath.sin(longitude);
                points.add(new Vector3f(x, y, z));
                points.add(new Vector3f(x, -y, z));
            }
        }
        return hull(points);
    }

    private static CollisionShape hull(Collection<Vector3f> points) {
        HullCollisionShape hull = new HullCollisionShape(points);
        hull.setMargin(HULL_MARGIN);
        return hull;
    }
}
