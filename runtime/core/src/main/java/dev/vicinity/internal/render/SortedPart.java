package dev.vicinity.internal.render;

import com.jme3.collision.Collidable;
import com.jme3.collision.CollisionResults;
import com.jme3.scene.Geometry;
import dev.vicinity.internal.asset.Tinting;
import dev.vicinity.internal.asset.geometry.JmeTransforms;
import dev.vicinity.internal.asset.geometry.Parts;
import dev.vicinity.internal.component.Colour;
import dev.vicinity.internal.space.Placement;
import org.joml.Matrix4x3d;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** One see-through mesh of one instance. It is a draw call of its own, so that jME sorts it among all the others. */
final class SortedPart extends Geometry {
    private final Parts.Pose pose;

    SortedPart(Parts.Part part, Parts.Pose pose, Colour tint) {
        super("see-through part");
        this.pose = pose;
        setRequiresUpdates(false);
        part.applyTo(this);
        if (!tint.equals(Colour.WHITE)) {
            setMaterial(part.material().clone());
            Tinting.tint(this, part.overrides(), tint);
        }
    }

    void place(Placement entity, Vector3dc origin) {
        Matrix4x3d matrix = entity.measuredFrom(origin).matrix().mul(pose.matrix());
        JmeTransforms.toJme(matrix, cachedWorldMat);
        // The matrix is what draws it. jME reads the transform too, as when it culls the other side of a mirrored mesh.
        Quaterniond turn = entity.transform().rotation().mul(pose.rotation());
        Vector3d size = matrix.getScale(new Vector3d());
        getLocalRotation().set((float) turn.x, (float) turn.y, (float) turn.z, (float) turn.w);
        setLocalScale((float) Math.copySign(size.x, matrix.determinant()), (float) size.y, (float) size.z);
        setLocalTranslation(cachedWorldMat.m03, cachedWorldMat.m13, cachedWorldMat.m23);
    }

    @Override
    public void computeWorldMatrix() {}

    @Override
    protected void updateWorldBound() {
        refreshFlags &= ~RF_BOUND;
        worldBound = JmeTransforms.place(mesh.getBound(), cachedWorldMat, worldBound);
    }

    /** The scene's root answers for all instances. */
    @Override
    public int collideWith(Collidable other, CollisionResults results) {
        return 0;
    }
}
