package dev.vicinity.internal.space;

import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Transform;
import java.util.List;
import org.joml.Matrix3d;
import org.joml.Matrix3dc;
import org.joml.Matrix4x3d;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * A place in the world: the product of a chain of transforms. A turned child of a stretched parent is sheared, which no
 * transform can hold, so a walk down a tree hands on placements and not transforms.
 */
public final class Placement {
    /** A shear below this is rounding in doubles. */
    private static final double ROUNDING = 1e-13;

    /** A shear below this is rounding in the floats of a model file. */
    private static final double UNSEEN = 1e-6;

    private final Transform nearest;

    /** Null if the transform says it all. */
    private final @Nullable Matrix3dc shearedAxes;

    private Placement(Transform nearest, @Nullable Matrix3dc shearedAxes) {
        this.nearest = nearest;
        this.shearedAxes = shearedAxes;
    }

    public static Placement of(Transform root) {
        return new Placement(root, null);
    }

    /** From the root down. */
    public static Placement of(List<Transform> chain) {
        Placement place = of(chain.get(0));
        for (Transform local : chain.subList(1, chain.size())) {
            place = place.child(local);
        }
        return place;
    }

    /** Whether it scales all axes alike, so that it shears no child. */
    public static boolean isEven(Transform transform) {
        return transform.sx() == transform.sy() && transform.sy() == transform.sz();
    }

    /** Its position is exact. So are its rotation and scale, unless there is a shear, which they leave out. */
    public Transform transform() {
        return nearest;
    }

    public Matrix4x3d matrix() {
        return new Matrix4x3d(axes()).setTranslation(nearest.x(), nearest.y(), nearest.z());
    }

    public boolean isSheared() {
        return shearedAxes != null && Axes.shear(shearedAxes) > UNSEEN;
    }

    /** Whether it turns things inside out. */
    public boolean isMirrored() {
        return nearest.sx() * nearest.sy() * nearest.sz() < 0;
    }

    /** No length grows by more than this. */
    public double stretch() {
        return shearedAxes == null
                ? Math.max(Math.abs(nearest.sx()), Math.max(Math.abs(nearest.sy()), Math.abs(nearest.sz())))
                : shearedAxes.getScale(new Vector3d()).length();
    }

    public Placement measuredFrom(Vector3dc origin) {
        return new Placement(compose(nearest.position().sub(origin), nearest.rotation(), nearest.scale()), shearedAxes);
    }

    /** The rotation that looks along its +Z with its +Y up, wherever mirrors and shears have put those. */
    public Quaterniond facing() {
        if (shearedAxes == null && nearest.sy() >= 0 && nearest.sz() >= 0) {
            return nearest.rotation();
        }
        Matrix3dc axes = axes();
        Vector3d forward = axes.getColumn(2, new Vector3d()).normalize();
        Vector3d left = axes.getColumn(1, new Vector3d()).cross(forward).normalize();
        return left.isFinite()
                ? Axes.rotation(new Matrix3d(left, forward.cross(left, new Vector3d()), forward))
                : nearest.rotation();
    }

    /** Where a child with that transform stands. */
    public Placement child(Transform local) {
        if (shearedAxes == null && (isEven(nearest) || (local.qx() == 0 && local.qy() == 0 && local.qz() == 0))) {
            return of(local.under(nearest));
        }
        Matrix3d product = new Matrix3d(axes()).mul(Axes.of(local));
        Transform placed;
        if (shearedAxes == null) {
            placed = local.under(nearest);
        } else {
            Quaterniond turn = local.under(withoutStretch(shearedAxes)).rotation();
            Vector3d at = shearedAxes.transform(local.position()).add(nearest.position());
            placed = compose(at, turn, Axes.lengthsAlong(product, turn));
        }
        return new Placement(placed, Axes.differ(product, Axes.of(placed), ROUNDING) ? product : null);
    }

    /** The transform of the child that stands there: the inverse of {@code child(local).transform()}. */
    public Transform localOf(Transform world) {
        if (shearedAxes == null || !Axes.isInvertible(shearedAxes)) {
            return world.relativeTo(nearest);
        }
        Quaterniond turn = world.relativeTo(withoutStretch(shearedAxes)).rotation();
        Vector3d stretch = Axes.lengthsAlong(new Matrix3d(shearedAxes).rotate(turn), world.rotation());
        Vector3d at =
                shearedAxes.invert(new Matrix3d()).transform(world.position().sub(nearest.position()));
        return compose(at, turn, world.scale().div(stretch));
    }

    /** The same, but it keeps a shear too if a child of this can have just that one. */
    public Transform localOf(Placement world) {
        Transform local = localOf(world.nearest);
        if (world.shearedAxes == null) {
            return local;
        }
        Matrix3d wanted = axes().invert(new Matrix3d()).mul(world.shearedAxes);
        if (!Axes.isInvertible(wanted) || Axes.shear(wanted) > UNSEEN) {
            return local;
        }
        Quaterniond turn = Axes.nearestRotation(wanted, Axes.signs(local));
        return compose(local.position(), turn, Axes.lengthsAlong(wanted, turn));
    }

    /** Whether the two put a child in the same place. */
    public boolean hasAxesOf(Placement other) {
        return (shearedAxes == null && other.shearedAxes == null) || !Axes.differ(axes(), other.axes(), UNSEEN);
    }

    /** A tree that stands here, as a root. If that costs it a shear, its descendants are moved back to where they were. */
    public EntityRecord asRoot(EntityRecord record) {
        return keepingPlaces(record.placed(nearest), this, of(nearest));
    }

    private static EntityRecord keepingPlaces(EntityRecord record, Placement before, Placement now) {
        if (now.hasAxesOf(before)) {
            return record;
        }
        List<EntityRecord> children = record.children().stream()
                .map(child -> {
                    Placement was = before.child(child.transform());
                    Transform local = now.localOf(was);
                    return keepingPlaces(child.placed(local), was, now.child(local));
                })
                .toList();
        return record.withChildren(children);
    }

    private Matrix3dc axes() {
        return shearedAxes == null ? Axes.of(nearest) : shearedAxes;
    }

    /** What is left of sheared axes when the stretch is taken out: a rotation and mirrors. */
    private Transform withoutStretch(Matrix3dc axes) {
        Vector3d signs = Axes.signs(nearest);
        Quaterniond turn = Axes.isInvertible(axes) ? Axes.nearestRotation(axes, signs) : nearest.rotation();
        return compose(new Vector3d(), turn, signs);
    }

    private static Transform compose(Vector3d at, Quaterniond turn, Vector3d size) {
        return new Transform(at.x, at.y, at.z, turn.x, turn.y, turn.z, turn.w, size.x, size.y, size.z);
    }
}
