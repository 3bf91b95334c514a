package dev.vicinity.ground.internal.body;

import com.jme3.bullet.collision.shapes.HullCollisionShape;
import com.jme3.bullet.collision.shapes.infos.IndexedMesh;
import com.jme3.bullet.util.DebugShapeFactory;
import com.jme3.math.Triangle;
import com.jme3.math.Vector3f;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;

/** The convex hull of a model that has been fitted into the 1 m cube. It serves that model at every size. */
record ConvexHull(float[] corners, MassProperties mass) {
    /** In turn: a hull that is flat has no volume to measure until it has a skin. */
    private static final float[] SKINS = {1e-6f, 0.01f};

    private static final double FLAT_VOLUME = 1e-3;

    static ConvexHull around(float[] points) {
        HullCollisionShape hull = new HullCollisionShape(points);
        try {
            MassProperties mass = MassProperties.CUBE;
            for (float skin : SKINS) {
                hull.setMargin(skin);
                mass = measure(hull);
                if (mass.volume() > FLAT_VOLUME) {
                    break;
                }
            }
            return new ConvexHull(hull.copyHullVertices(), mass);
        } finally {
            BulletMemory.free(hull);
        }
    }

    /** Bullet gives faces for up to 256 of its outermost corners. Any others add next to no volume. */
    private static MassProperties measure(HullCollisionShape hull) {
        IndexedMesh faces = new IndexedMesh(hull, DebugShapeFactory.highResolution);
        List<MassProperties> wedges = new ArrayList<>();
        Triangle face = new Triangle();
        Vector3d apex = new Vector3d();
        for (int i = 0; i < faces.countTriangles(); i++) {
            faces.copyTriangle(i, face);
            if (i == 0) {
                apex = doubles(face.get1());
            }
            wedges.add(MassProperties.tetrahedron(apex, doubles(face.get1()), doubles(face.get2()), doubles(face.get3())));
        }
        BulletMemory.free(faces);
        return MassProperties.sum(wedges);
    }

    private static Vector3d doubles(Vector3f point) {
        return new Vector3d(point.x, point.y, point.z);
    }
}
