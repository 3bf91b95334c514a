package dev.vicinity.benchmarks.content;

import com.jme3.math.Quaternion;
import com.jme3.math.Vector3f;
import com.jme3.scene.Spatial;
import dev.vicinity.builtin.BuiltinAssets;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import java.util.List;

/** One entity, in a form that favours no way. Its numbers are floats, since a j3o holds no more. */
public record Prop(
        String name,
        float x,
        float y,
        float z,
        float yawDegrees,
        float scale,
        int model,
        String owner,
        int health,
        List<Prop> children) {
    public static final List<String> MODELS = List.of("rock", "tree", "house");

    public static String modelName(int model) {
        return BuiltinAssets.PREFIX + "meshes." + MODELS.get(model);
    }

    /** The root of a group carries the script. */
    public boolean isGroup() {
        return !children.isEmpty();
    }

    public void place(Spatial spatial) {
        spatial.setLocalTranslation(x, y, z);
        spatial.setLocalRotation(
                new Quaternion().fromAngleNormalAxis((float) Math.toRadians(yawDegrees), Vector3f.UNIT_Y));
        spatial.setLocalScale(scale);
    }

    EntityRecord toRecord() {
        Table components = Table.of("Model", Table.of("model", modelName(model)));
        return new EntityRecord(
                name,
                Transform.IDENTITY
                        .withPosition(x, y, z)
                        .withRotation(Transform.eulerDegrees(0, yawDegrees, 0))
                        .withScale(scale, scale, scale),
                isGroup() ? components.with(Timer.TYPE, Table.of("rate", Timer.RATE)) : components,
                Table.of("owner", owner, "health", health),
                children.stream().map(Prop::toRecord).toList());
    }
}
