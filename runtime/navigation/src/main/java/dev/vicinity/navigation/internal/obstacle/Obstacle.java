package dev.vicinity.navigation.internal.obstacle;

import static java.util.Objects.requireNonNull;

import dev.vicinity.ground.internal.component.BodyFields;
import dev.vicinity.ground.internal.geometry.Form;
import dev.vicinity.ground.internal.geometry.PlacedForm;
import dev.vicinity.ground.internal.geometry.Pose;
import dev.vicinity.internal.art.Lease;
import dev.vicinity.internal.asset.Assets;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.space.Box;
import dev.vicinity.internal.space.Placement;
import dev.vicinity.record.Table;
import java.util.Objects;
import org.joml.Matrix3d;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3dc;
import org.jspecify.annotations.Nullable;

/**
 * A static collider.
 *
 * @param root the id of the root of its tree
 * @param model its name, for a mesh
 * @param place takes the 1 m cube around the origin to the collider's box in the world
 */
public record Obstacle(long root, Form.Kind kind, @Nullable String model, Matrix4x3dc place, Box bounds) {
    /** It may load the model, to measure it. */
    static Obstacle of(long root, Placement entity, Table components, Assets assets, Lease lease) {
        PlacedForm placed = PlacedForm.of(
                entity,
                (Table) components.get(Builtin.MODEL),
                (Table) requireNonNull(components.get(BodyFields.COLLIDER)),
                assets,
                lease);
        Pose pose = placed.poseUnder(entity.transform());
        Form form = placed.form();
        Matrix4x3d place =
                new Matrix4x3d(new Matrix3d().rotation(pose.turn()).mul(form.axes())).setTranslation(pose.at());
        return new Obstacle(root, form.kind(), form.model(), place, new Box().enclose(Box.unit(), place));
    }

    boolean isLike(@Nullable Obstacle other) {
        return other != null
                && kind == other.kind
                && Objects.equals(model, other.model)
                && place.equals(other.place, 0);
    }
}
