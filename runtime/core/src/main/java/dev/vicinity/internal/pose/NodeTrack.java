package dev.vicinity.internal.pose;

import com.jme3.anim.TransformTrack;
import com.jme3.anim.util.HasLocalTransform;
import com.jme3.export.InputCapsule;
import com.jme3.export.JmeExporter;
import com.jme3.export.JmeImporter;
import com.jme3.export.OutputCapsule;
import com.jme3.math.Quaternion;
import com.jme3.math.Transform;
import com.jme3.math.Vector3f;
import it.unimi.dsi.fastutil.floats.FloatArrayList;
import java.io.IOException;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Moves a node or a joint. jME's own track has one set of times, no steps or splines, and starts at its first key. */
public final class NodeTrack extends TransformTrack {
    private @Nullable Keyframes translation;
    private @Nullable Keyframes rotation;
    private @Nullable Keyframes scale;

    /** For jME's importer. */
    public NodeTrack() {}

    public NodeTrack(
            HasLocalTransform target,
            @Nullable Keyframes translation,
            @Nullable Keyframes rotation,
            @Nullable Keyframes scale) {
        setTarget(target);
        this.translation = translation;
        this.rotation = rotation;
        this.scale = scale;
    }

    @Override
    public double getLength() {
        return channels().mapToDouble(Keyframes::end).max().orElse(0);
    }

    @Override
    public void getDataAtTime(double time, Transform out) {
        if (translation != null) {
            translation.sample(time, out.getTranslation());
        }
        if (rotation != null) {
            rotation.sample(time, out.getRotation());
        }
        if (scale != null) {
            scale.sample(time, out.getScale());
        }
    }

    /** The times at which any channel has a key. The getters below give the values at those. */
    @Override
    public float[] getTimes() {
        FloatArrayList times = new FloatArrayList();
        channels().flatMapToDouble(Keyframes::times).sorted().distinct().forEach(time -> times.add((float) time));
        return times.toFloatArray();
    }

    @Override
    public Vector3f @Nullable [] getTranslations() {
        return translation == null
                ? null
                : poses().map(Transform::getTranslation).toArray(Vector3f[]::new);
    }

    @Override
    public Quaternion @Nullable [] getRotations() {
        return rotation == null ? null : poses().map(Transform::getRotation).toArray(Quaternion[]::new);
    }

    @Override
    public Vector3f @Nullable [] getScales() {
        return scale == null ? null : poses().map(Transform::getScale).toArray(Vector3f[]::new);
    }

    private Stream<Transform> poses() {
        return FloatArrayList.wrap(getTimes()).doubleStream().mapToObj(time -> {
            Transform pose = new Transform();
            getDataAtTime(time, pose);
            return pose;
        });
    }

    private Stream<Keyframes> channels() {
        return Stream.of(translation, rotation, scale).filter(Objects::nonNull);
    }

    @Override
    public void write(JmeExporter exporter) throws IOException {
        OutputCapsule out = exporter.getCapsule(this);
        out.write(getTarget(), "target", null);
        out.write(translation, "translation", null);
        out.write(rotation, "rotation", null);
        out.write(scale, "scale", null);
    }

    @Override
    public void read(JmeImporter importer) throws IOException {
        InputCapsule in = importer.getCapsule(this);
        setTarget((HasLocalTransform) in.readSavable("target", null));
        translation = (Keyframes) in.readSavable("translation", null);
        rotation = (Keyframes) in.readSavable("rotation", null);
        scale = (Keyframes) in.readSavable("scale", null);
    }
}
