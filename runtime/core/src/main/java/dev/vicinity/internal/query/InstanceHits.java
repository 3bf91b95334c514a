package dev.vicinity.internal.query;

import com.jme3.bounding.BoundingBox;
import com.jme3.bounding.BoundingSphere;
import com.jme3.bounding.BoundingVolume;
import com.jme3.collision.Collidable;
import com.jme3.collision.CollisionResults;
import com.jme3.math.Ray;
import com.jme3.math.Vector3f;
import com.jme3.scene.Geometry;
import dev.vicinity.internal.asset.geometry.JmeTransforms;
import dev.vicinity.internal.asset.geometry.PlacedGeometry;
import dev.vicinity.internal.render.SceneOrigin;
import dev.vicinity.internal.space.Box;
import dev.vicinity.internal.space.Torus;
import java.util.function.Predicate;
import org.joml.Matrix4x3d;
import org.joml.Vector3d;

/** Gives jME's tests for collisions the instances, which have no geometries of their own. */
final class InstanceHits {
    /** One mesh of one instance, at its place in the scene but not in it. */
    static final class StandIn extends Geometry {
        final long entity;

        StandIn(long entity, Geometry shared, Matrix4x3d place) {
            super(shared.getName(), shared.getMesh());
            this.entity = entity;
            setMaterial(shared.getMaterial());
            JmeTransforms.toJme(place, cachedWorldMat);
            getLocalTransform().fromTransformMatrix(cachedWorldMat);
            updateGeometricState();
        }

        /** A transform cannot hold a shear. */
        @Override
        public void computeWorldMatrix() {}

        @Override
        protected void updateWorldBound() {
            refreshFlags &= ~RF_BOUND;
            worldBound = JmeTransforms.place(mesh.getBound(), cachedWorldMat, worldBound);
        }
    }

    /** Further than any two places are apart, in metres. */
    private static final double ENDLESS = 1e11;

    private InstanceHits() {}

    /** Returns how many it has added. */
    static int add(Picker picker, SceneOrigin origin, Collidable other, CollisionResults results) {
        Torus torus = origin.torus();
        // The scene shows a map that wraps once, around the viewer.
        Vector3d middle = origin.towardViewer(0, 0);
        Box area = new Box()
                .enclose(
                        middle.x,
                        0,
                        middle.z,
                        torus.x() == 0 ? ENDLESS : torus.x(),
                        ENDLESS,
                        torus.z() == 0 ? ENDLESS : torus.z());
        Predicate<Box> test = area::meets;
        if (other instanceof Ray ray) {
            Vector3d from = origin.toWorld(ray.getOrigin(), new Vector3d());
            Vector3f way = ray.getDirection();
            test = new Cast(
                    from,
                    new Vector3d(way.x, way.y, way.z)
                            .mul(Math.min(ray.getLimit(), ENDLESS))
                            .add(from))::meets;
        } else if (other instanceof BoundingVolume volume) {
            test = boxOf(volume, origin)::meets;
        }
        int before = results.size();
        picker.visitInstances(area, test, (entity, look, place) -> {
            // Of the repeats on a map that wraps, only one is in the scene.
            if (origin.towardViewer(place.m30(), place.m32()).lengthSquared() > 0) {
                return;
            }
            place.translateLocal(origin.at().negate(new Vector3d()));
            for (PlacedGeometry part : look.geometries()) {
                if (!part.hidden()) {
                    new StandIn(entity, part.geometry(), place.mul(part.matrix(), new Matrix4x3d()))
                            .collideWith(other, results);
                }
            }
        });
        return results.size() - before;
    }

    private static Box boxOf(BoundingVolume volume, SceneOrigin origin) {
        Vector3d at = origin.toWorld(volume.getCenter(), new Vector3d());
        return volume instanceof BoundingBox box
                ? new Box().enclose(at.x, at.y, at.z, box.getXExtent(), box.getYExtent(), box.getZExtent())
                : Box.around(at, ((BoundingSphere) volume).getRadius());
    }
}
