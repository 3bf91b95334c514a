package dev.vicinity.ground.internal.geometry;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.art.Lease;
import dev.vicinity.internal.asset.Assets;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.space.Box;
import dev.vicinity.internal.space.Placement;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import java.util.Objects;
import org.joml.Matrix3d;
import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * A collider, placed from the position and the rotation of the entity that carries it: its body's, or else its own.
 *
 * @param centre the middle of its box
 */
public record PlacedForm(Form form, Vector3dc centre, Quaterniondc turn) {
    /** Closer than this share, two places differ only by rounding. */
    private static final double ROUNDING = 1e-9;

    /** The places of the entity that carries a collider and of the collider's own, which are one object if it is the same entity. */
    private record Holding(Placement base, Placement place, boolean moves) {}

    /** A mesh that has a carrier, and so moves, collides as the hull around it. One with no model is a box. */
    public static PlacedForm of(
            LiveEntity entity, Table collider, @Nullable LiveEntity carrier, Assets assets, Lease asker) {
        LiveEntity top = carrier == null ? entity : carrier;
        Placement base = withoutPose(top.placement());
        Holding holding = new Holding(base, under(entity, top, base), carrier != null);
        return of(entity.fields(Builtin.MODEL), collider, holding, assets, asker);
    }

    /** The same for a collider that nothing carries, from its place and the fields of its model. */
    public static PlacedForm of(Placement inWorld, @Nullable Table model, Table collider, Assets assets, Lease asker) {
        Placement base = withoutPose(inWorld);
        return of(model, collider, new Holding(base, base, false), assets, asker);
    }

    @SuppressWarnings("ReferenceEquality")
    private static PlacedForm of(
            @Nullable Table ownModel, Table collider, Holding holding, Assets assets, Lease asker) {
        Table model = ColliderBox.followsModel(collider) ? ownModel : null;
        Box bounds = assets.extents(model, asker);
        boolean isBounds = "bounds".equals(collider.get("shape"));
        Box box = ColliderBox.of(collider, bounds != null && isBounds ? Assets.exact(bounds) : bounds);
        Form.Kind kind = switch ((String) Objects.requireNonNullElse(collider.get("shape"), "box")) {
            case "sphere" -> Form.Kind.SPHERE;
            case "capsule" -> Form.Kind.CAPSULE;
            case "mesh" -> bounds == null ? Form.Kind.BOX : holding.moves ? Form.Kind.HULL : Form.Kind.MESH;
            default -> Form.Kind.BOX;
        };
        String name = model == null || kind == Form.Kind.BOX ? null : (String) model.get("model");

        Placement base = holding.base;
        Placement place = holding.place;
        Transform own = place.transform();
        Matrix3d stretch = place.isSheared()
                ? new Matrix3d().rotation(own.rotation().conjugate()).mul(new Matrix3d().set(place.matrix()))
                : new Matrix3d().scaling(own.sx(), own.sy(), own.sz());
        Quaterniond back = base.transform().rotation().conjugate();
        Quaterniond turn = place == base ? new Quaterniond() : back.mul(own.rotation(), new Quaterniond());
        Vector3d centre = back.transform(own.position().sub(base.transform().position()))
                .add(turn.transform(stretch.transform(box.centre())));
        return new PlacedForm(Form.of(kind, name, stretch.scale(box.size())), centre, turn);
    }

    /** The pose of its box in the world. */
    public Pose poseUnder(Transform carrier) {
        return new Pose(carrier.position(), carrier.rotation()).times(new Pose(centre, turn));
    }

    public boolean isLike(PlacedForm other) {
        return form.equals(other.form)
                && centre.equals(other.centre, ROUNDING * (1 + centre.length()))
                && turn.equals(other.turn, ROUNDING);
    }

    /** Its scale alone where that says it all, so that a form comes out the same wherever its body is. */
    private static Placement withoutPose(Placement place) {
        Transform world = place.transform();
        return place.isSheared()
                ? place
                : Placement.of(new Transform(0, 0, 0, 0, 0, 0, 1, world.sx(), world.sy(), world.sz()));
    }

    private static Placement under(LiveEntity part, LiveEntity top, Placement ofTop) {
        return part == top
                ? ofTop
                : under(requireNonNull(part.parent()), top, ofTop).child(part.transform());
    }
}
