package dev.vicinity.ground.internal.bullet;

import com.jme3.bullet.collision.shapes.BoxCollisionShape;
import com.jme3.bullet.collision.shapes.CapsuleCollisionShape;
import com.jme3.bullet.collision.shapes.SphereCollisionShape;
import dev.vicinity.ground.internal.geometry.ConvexHull;
import dev.vicinity.ground.internal.geometry.Form;
import dev.vicinity.ground.internal.geometry.MassProperties;
import dev.vicinity.ground.internal.geometry.Pose;
import it.unimi.dsi.fastutil.floats.FloatArrayList;
import it.unimi.dsi.fastutil.floats.FloatList;
import org.joml.Vector3d;

/** Makes boxes, spheres and capsules. Bullet's own must be square or round, so any other is a hull. */
final class Primitives {
    private static final int RINGS_OF_A_CAP = 4;
    private static final int POINTS_OF_A_RING = 16;

    private Primitives() {}

    static Shape make(Form form) {
        Vector3d size = form.size();
        return switch (form.kind()) {
            case SPHERE -> rounded(form, size, size.y);
            case CAPSULE -> rounded(form, size, size.get(size.minComponent()));
            default -> box(form, size);
        };
    }

    private static Shape box(Form form, Vector3d size) {
        if (form.isSheared()) {
            return Shape.hull(form, ConvexHull.CUBE, null);
        }
        BoxCollisionShape box = new BoxCollisionShape(Pose.floats(size).multLocal(0.5f));
        box.setMargin(Math.min(box.getMargin(), (float) size.get(size.minComponent()) / 8));
        return new Shape(form, box, MassProperties.CUBE.stretched(form.axes()), null);
    }

    /** Two caps that are together {@code caps} high, with a cylinder between them. */
    private static Shape rounded(Form form, Vector3d size, double caps) {
        MassProperties mass = MassProperties.capsule(caps / size.y);
        if (!form.isRound() || size.x != caps) {
            return Shape.hull(form, new ConvexHull(pointsOfACapsule(caps / size.y), mass), null);
        }
        float radius = (float) caps / 2;
        return new Shape(
                form,
                size.y == caps
                        ? new SphereCollisionShape(radius)
                        : new CapsuleCollisionShape(radius, (float) (size.y - caps)),
                mass.stretched(form.axes()),
                null);
    }

    private static FloatList pointsOfACapsule(double caps) {
        FloatList points = new FloatArrayList();
        for (int ring = 0; ring <= RINGS_OF_A_CAP; ring++) {
            double latitude = Math.PI / 2 * ring / RINGS_OF_A_CAP;
            float y = (float) (1 - caps + caps * Math.sin(latitude)) / 2;
            for (int point = 0; point < (ring == RINGS_OF_A_CAP ? 1 : POINTS_OF_A_RING); point++) {
                double longitude = 2 * Math.PI * point / POINTS_OF_A_RING;
                float x = (float) (Math.cos(latitude) * Math.cos(longitude)) / 2;
                float z = (float) (Math.cos(latitude) * Math.sin(longitude)) / 2;
                points.addAll(FloatList.of(x, y, z, x, -y, z));
            }
        }
        return points;
    }
}
