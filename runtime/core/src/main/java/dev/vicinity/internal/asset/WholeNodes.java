package dev.vicinity.internal.asset;

import com.google.gson.JsonObject;
import com.jme3.audio.AudioNode;
import com.jme3.light.AmbientLight;
import com.jme3.light.DirectionalLight;
import com.jme3.light.Light;
import com.jme3.light.PointLight;
import com.jme3.light.SpotLight;
import com.jme3.math.ColorRGBA;
import com.jme3.math.Quaternion;
import com.jme3.math.Vector3f;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import com.jme3.scene.control.Control;
import dev.vicinity.internal.asset.geometry.JmeTransforms;
import dev.vicinity.internal.captured.Inherited;
import dev.vicinity.internal.captured.Kept;
import dev.vicinity.internal.lighting.LightPlaces;
import dev.vicinity.internal.model.AuthoredNode;
import dev.vicinity.internal.text.Blob;
import dev.vicinity.record.Table;
import dev.vicinity.record.Values;
import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a j3o scene has besides meshes. A node with controls, a sound or a hidden node is imported whole, as if it were captured. */
final class WholeNodes {
    /** User data by which a node asks to be an entity of its own. */
    private static final List<String> OF_AN_ENTITY = List.of("key", "components", "layer", "prefab", "onGround");

    private WholeNodes() {}

    static boolean isWhole(Spatial spatial) {
        return (spatial.getNumControls() > 0
                        || spatial instanceof AudioNode
                        || spatial.getCullHint() == Spatial.CullHint.Always)
                && !holdsAnEntity(spatial);
    }

    /** Names what is lost of a node that is not imported whole. */
    static List<String> losses(Spatial spatial) {
        List<String> lost = new ArrayList<>();
        for (int i = 0; i < spatial.getNumControls(); i++) {
            Control control = spatial.getControl(i);
            lost.add(
                    control == null
                            ? "a control that cannot be read"
                            : "the control " + control.getClass().getName());
        }
        if (spatial instanceof AudioNode) {
            lost.add("the sound");
        }
        for (Light light : spatial.getLocalLightList()) {
            if (fieldsOf(light) == null) {
                lost.add("the " + light.getClass().getSimpleName());
            }
        }
        return lost.stream()
                .map(what -> what + " of " + Values.describe(spatial.getName()))
                .toList();
    }

    /** A child with a {@code Light} for each of a node's lights. */
    static List<AuthoredNode> lightsOf(Spatial spatial) {
        List<AuthoredNode> nodes = new ArrayList<>();
        for (Light light : spatial.getLocalLightList()) {
            Table fields = fieldsOf(light);
            if (fields != null) {
                nodes.add(new AuthoredNode(
                        Objects.requireNonNullElse(
                                light.getName(), light.getClass().getSimpleName()),
                        JmeTransforms.fromJme(placeOf(light, spatial)),
                        null,
                        fields,
                        new JsonObject(),
                        List.of()));
            }
        }
        return nodes;
    }

    /** The stored form of each. What they share is stored once, and none of the file's own objects is ever handed out. */
    static IdentityHashMap<Spatial, Blob> store(Collection<Spatial> spatials, Serialised serialised) {
        Set<String> before = serialised.parts.names();
        Map<Spatial, Kept> kept = new LinkedHashMap<>();
        IdentityHashMap<Spatial, Blob> stored = new IdentityHashMap<>();
        try {
            for (Spatial spatial : spatials) {
                Kept each = serialised.keep(withWhatItInherits(spatial));
                each.assumeFirstSpace();
                kept.put(spatial, each);
                // The first round finds out what is shared.
                serialised.write(each);
            }
            kept.forEach((spatial, each) -> stored.put(spatial, serialised.write(each)));
            return stored;
        } finally {
            serialised.parts.forgetObjectsBut(before);
        }
    }

    private static Spatial withWhatItInherits(Spatial spatial) {
        if (spatial.getParent() == null) {
            return spatial;
        }
        Spatial copy = spatial.clone(false);
        copy.setLocalTransform(spatial.getWorldTransform());
        for (Node above = spatial.getParent(); above != null; above = above.getParent()) {
            Inherited.keepHints(copy, above);
            Inherited.keepShadowMode(copy, above);
        }
        return copy;
    }

    private static boolean holdsAnEntity(Spatial spatial) {
        return spatial instanceof Node node
                && node.getChildren().stream()
                        .anyMatch(child -> OF_AN_ENTITY.stream().anyMatch(child.getUserDataKeys()::contains)
                                || holdsAnEntity(child));
    }

    private static @Nullable Table fieldsOf(Light light) {
        ColorRGBA linear = light.getColor();
        float intensity = Math.max(1, Math.max(linear.r, Math.max(linear.g, linear.b)));
        ColorRGBA colour = linear.mult(1 / intensity).getAsSrgb();
        Table fields = Table.of(
                "color",
                Table.of("r", Math.min(1, colour.r), "g", Math.min(1, colour.g), "b", Math.min(1, colour.b)),
                "intensity",
                light.isEnabled() ? intensity : 0);
        if (light instanceof PointLight point) {
            return fields.with("type", "point").with("radius", reach(point.getRadius()));
        }
        if (light instanceof SpotLight spot) {
            return fields.with("type", "spot")
                    .with("radius", reach(spot.getSpotRange()))
                    .with("angle", Math.max(1, 2 * Math.toDegrees(spot.getSpotOuterAngle())));
        }
        if (light instanceof DirectionalLight) {
            return fields.with("type", "directional");
        }
        return light instanceof AmbientLight ? fields.with("type", "ambient") : null;
    }

    /** jME takes 0 for no limit. */
    private static double reach(float radius) {
        return radius > 0 && Float.isFinite(radius) ? radius : 1e6;
    }

    /** A jME light has its place in the scene, whatever node it is on. */
    private static com.jme3.math.Transform placeOf(Light light, Spatial on) {
        Vector3f at = Objects.requireNonNullElse(LightPlaces.positionOf(light), on.getWorldTranslation());
        Vector3f towards = LightPlaces.directionOf(light);
        Quaternion turn = new Quaternion();
        if (towards != null) {
            Vector3f forward = on.getWorldRotation().inverse().mult(towards);
            turn.lookAt(forward, Math.abs(forward.y) > 0.9f ? Vector3f.UNIT_X : Vector3f.UNIT_Y);
        }
        return new com.jme3.math.Transform(on.worldToLocal(at, null), turn);
    }
}
