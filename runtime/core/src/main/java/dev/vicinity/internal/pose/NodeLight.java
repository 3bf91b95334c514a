package dev.vicinity.internal.pose;

import com.jme3.light.Light;
import com.jme3.math.Matrix4f;
import com.jme3.math.Vector3f;
import com.jme3.scene.control.LightControl;
import dev.vicinity.internal.lighting.LightPlaces;

/** Keeps a light on its node, shining along -Z. jME's own control shines along -Z in 3.8 and along +Z in 3.9. */
public final class NodeLight extends LightControl {
    /** For jME's importer. */
    public NodeLight() {}

    public NodeLight(Light light) {
        super(light);
    }

    @Override
    protected void controlUpdate(float tpf) {
        Matrix4f world = spatial.getWorldTransform().toTransformMatrix();
        Vector3f direction = world.multNormal(new Vector3f(0, 0, -1), null).normalizeLocal();
        LightPlaces.put(getLight(), spatial.getWorldTranslation(), direction);
    }
}
