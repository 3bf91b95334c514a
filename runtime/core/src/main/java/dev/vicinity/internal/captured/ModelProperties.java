package dev.vicinity.internal.captured;

import static java.util.Objects.requireNonNull;

import com.jme3.anim.AnimClip;
import com.jme3.anim.AnimComposer;
import com.jme3.anim.Joint;
import com.jme3.anim.util.HasLocalTransform;
import com.jme3.effect.ParticleEmitter;
import com.jme3.light.Light;
import com.jme3.material.MatParam;
import com.jme3.material.Material;
import com.jme3.material.RenderState;
import com.jme3.math.ColorRGBA;
import com.jme3.math.Transform;
import com.jme3.renderer.queue.RenderQueue;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.Spatial;
import com.jme3.scene.control.AbstractControl;
import com.jme3.scene.control.BillboardControl;
import dev.vicinity.internal.pose.JointFollower;
import dev.vicinity.internal.pose.MorphedGeometry;
import it.unimi.dsi.fastutil.floats.FloatArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads and sets, by name, what a game can change of one object of a model. The names are part of the file format. */
final class ModelProperties {
    static final String DATA = "data:";
    static final String TRANSFORM = "transform";
    static final String MORPHS = "morphs";

    /** The value of a property that the model keeps up by itself. */
    static final Object DERIVED = new Object();

    /** The material parameters that jME's skins, morphs, particles and shadow renderers set as they draw. */
    private static final Pattern SET_IN_DRAWING = Pattern.compile("NumberOf(Bones|MorphTargets|TargetsBuffers)"
            + "|BoneMatrices|MorphWeights|Quadratic|ShadowMap(\\d|Size)|LightViewProjectionMatrix\\d|HardwareShadows"
            + "|FilterMode|PCFEdge|ShadowIntensity|BackfaceShadows|FadeInfo|Splits|LightDir|LightPos");

    private ModelProperties() {}

    /** Values that are set in place are copied. */
    static Map<String, Object> of(Object subject) {
        Map<String, Object> all = new TreeMap<>();
        if (subject instanceof Spatial spatial) {
            addOfSpatial(spatial, all);
        } else if (subject instanceof Joint joint) {
            all.put(TRANSFORM, joint.getLocalTransform().clone());
        } else if (subject instanceof Material material) {
            all.put("state", material.getAdditionalRenderState().clone());
            for (MatParam param : material.getParams()) {
                if (!SET_IN_DRAWING.matcher(param.getName()).matches()) {
                    all.put("param:" + param.getName(), param.clone());
                }
            }
        } else if (subject instanceof Light light) {
            all.put("enabled", light.isEnabled());
            all.put("color", light.getColor().clone());
        } else if (subject instanceof AbstractControl control) {
            all.put("enabled", control.isEnabled());
        }
        if (subject instanceof AnimComposer composer) {
            all.put("speed", composer.getGlobalSpeed());
            composer.getAnimClips().forEach(clip -> all.put("clip:" + clip.getName(), clip));
        }
        return all;
    }

    /** Throws if the subject has no such property, or takes no such value. */
    static void set(Object subject, String property, @Nullable Object value) {
        int colon = property.indexOf(':');
        String key = property.substring(colon + 1);
        switch (colon < 0 ? property : property.substring(0, colon + 1)) {
            case DATA -> ((Spatial) subject).setUserData(key, value);
            case "name" -> ((Spatial) subject).setName((String) value);
            case "cull" -> ((Spatial) subject).setCullHint(Spatial.CullHint.valueOf(text(value)));
            case "bucket" -> ((Spatial) subject).setQueueBucket(RenderQueue.Bucket.valueOf(text(value)));
            case "shadows" -> ((Spatial) subject).setShadowMode(RenderQueue.ShadowMode.valueOf(text(value)));
            case TRANSFORM -> ((HasLocalTransform) subject).setLocalTransform((Transform) requireNonNull(value));
            case "mesh" -> ((Geometry) subject).setMesh((Mesh) value);
            case "material" -> ((Geometry) subject).setMaterial((Material) requireNonNull(value));
            case MORPHS -> ((Geometry) subject).setMorphState(weights(value));
            case "state" -> ((Material) subject).getAdditionalRenderState().copyFrom((RenderState) value);
            case "param:" -> setParam((Material) subject, key, (MatParam) value);
            case "color" -> ((Light) subject).setColor((ColorRGBA) value);
            case "enabled" -> setEnabled(subject, Boolean.TRUE.equals(value));
            case "speed" -> ((AnimComposer) subject).setGlobalSpeed((Float) requireNonNull(value));
            case "clip:" -> setClip((AnimComposer) subject, key, (AnimClip) value);
            default -> throw new IllegalArgumentException("no property " + property);
        }
    }

    private static void addOfSpatial(Spatial spatial, Map<String, Object> all) {
        boolean isAttachment = spatial.getUserData(ModelNames.JOINT_OF_AN_ATTACHMENT) != null;
        boolean follows = isAttachment
                || spatial.getControl(JointFollower.class) != null
                || spatial.getControl(BillboardControl.class) != null;
        all.put(TRANSFORM, follows ? DERIVED : spatial.getLocalTransform().clone());
        all.put("name", isAttachment || spatial.getName() == null ? DERIVED : spatial.getName());
        all.put("cull", spatial.getLocalCullHint().name());
        all.put("bucket", spatial.getLocalQueueBucket().name());
        all.put("shadows", spatial.getLocalShadowMode().name());
        for (String key : spatial.getUserDataKeys()) {
            all.put(DATA + key, key.equals(ModelNames.JOINT_OF_AN_ATTACHMENT) ? DERIVED : spatial.getUserData(key));
        }
        if (spatial instanceof Geometry geometry) {
            boolean makesItsMesh = geometry instanceof ParticleEmitter
                    || (geometry instanceof MorphedGeometry morphed
                            && !morphed.ownBuffers().isEmpty());
            all.put("mesh", makesItsMesh ? DERIVED : geometry.getMesh());
            all.put("material", geometry.getMaterial());
            if (geometry.getMesh().hasMorphTargets()) {
                all.put(MORPHS, new FloatArrayList(geometry.getMorphState()));
            }
        }
    }

    private static String text(@Nullable Object value) {
        return (String) requireNonNull(value);
    }

    private static float[] weights(@Nullable Object value) {
        FloatArrayList weights = new FloatArrayList();
        ((List<?>) requireNonNull(value)).forEach(weight -> weights.add(((Number) weight).floatValue()));
        return weights.toFloatArray();
    }

    private static void setParam(Material material, String name, @Nullable MatParam param) {
        if (param == null) {
            material.clearParam(name);
        } else {
            material.setParam(name, param.getVarType(), param.getValue());
        }
    }

    private static void setEnabled(Object subject, boolean enabled) {
        if (subject instanceof Light light) {
            light.setEnabled(enabled);
        } else {
            ((AbstractControl) subject).setEnabled(enabled);
        }
    }

    private static void setClip(AnimComposer composer, String name, @Nullable AnimClip clip) {
        if (clip != null) {
            composer.addAnimClip(clip);
        } else if (composer.hasAnimClip(name)) {
            composer.removeAnimClip(composer.getAnimClip(name));
        }
    }
}
