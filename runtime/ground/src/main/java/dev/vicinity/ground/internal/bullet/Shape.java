package dev.vicinity.ground.internal.bullet;

import com.jme3.bullet.collision.shapes.CollisionShape;
import com.jme3.bullet.collision.shapes.HullCollisionShape;
import dev.vicinity.ground.internal.geometry.ConvexHull;
import dev.vicinity.ground.internal.geometry.Form;
import dev.vicinity.ground.internal.geometry.MassProperties;
import dev.vicinity.ground.internal.geometry.PlacedForm;
import dev.vicinity.ground.internal.geometry.Pose;
import dev.vicinity.internal.art.Art;
import org.joml.Matrix4x3d;
import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/**
 * A form in Bullet. Its origin is its centre of mass and its axes are its principal axes, so that a body of one shape
 * needs no compound.
 */
public final class Shape {
    /** Bullet's usual 4 cm would have everything hover. */
    public static final float MARGIN = 0.005f;

    public final Form form;
    public final CollisionShape bullet;

    /** In the form's space, as is {@link #axes}. */
    public final MassProperties mass;

    public final Quaterniondc axes;

    /** Null for a primitive. */
    final @Nullable Art art;

    /** Of a primitive. */
    int users;

    private volatile boolean lent;

    /** For a shape that is symmetrical about the form's own axes, or that never moves. */
    Shape(Form form, CollisionShape bullet, MassProperties mass, @Nullable Art art) {
        this(form, bullet, mass, new Quaterniond(), art);
    }

    private Shape(Form form, CollisionShape bullet, MassProperties mass, Quaterniondc axes, @Nullable Art art) {
        this.form = form;
        this.bullet = bullet;
        this.mass = mass;
        this.axes = axes;
        this.art = art;
    }

    static Shape hull(Form form, ConvexHull unstretched, @Nullable Art art) {
        float[] points = unstretched.corners().toFloatArray();
        MassProperties mass = unstretched.mass().stretched(form.axes());
        Quaterniond axes = mass.principalAxes();
        Matrix4x3d toShape = new Matrix4x3d()
                .rotation(axes.conjugate(new Quaterniond()))
                .translate(mass.centre().negate(new Vector3d()))
                .mul(new Matrix4x3d(form.axes()));
        float[] placed = new float[points.length];
        Vector3d point = new Vector3d();
        for (int at = 0; at < points.length; at += 3) {
            toShape.transformPosition(point.set(points[at], points[at + 1], points[at + 2]));
            placed[at] = (float) point.x;
            placed[at + 1] = (float) point.y;
            placed[at + 2] = (float) point.z;
        }
        HullCollisionShape hull = new HullCollisionShape(placed);
        hull.setMargin(MARGIN);
        return new Shape(form, hull, mass, axes, art);
    }

    /** Where Bullet's shape is, for a collider of this form. */
    Pose poseIn(PlacedForm placed) {
        return new Pose(placed.centre(), placed.turn()).times(new Pose(mass.centre(), axes));
    }

    /** The game may keep it from now on, so it is left to the collector. */
    void lend() {
        lent = true;
        if (art != null) {
            art.lend();
        }
    }

    /** Once no body has it. */
    void free() {
        if (!lent) {
            BulletMemory.free(bullet);
        }
    }
}
