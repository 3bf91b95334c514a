package dev.vicinity.internal.captured;

import com.jme3.math.Transform;
import com.jme3.math.Vector3f;
import org.joml.Vector3dc;

/** Places in the scene's floats. */
public final class Places {
    private Places() {}

    /** Whether two transforms differ by no more than floats lose on their way through a physics engine. */
    public static boolean areAlike(Transform a, Transform b) {
        float slack = 1e-5f + 4 * Math.ulp(a.getTranslation().length());
        return a.getTranslation().isSimilar(b.getTranslation(), slack)
                && (a.getRotation().isSimilar(b.getRotation(), 1e-6f)
                        || a.getRotation().isSimilar(b.getRotation().mult(-1), 1e-6f))
                && a.getScale().equals(b.getScale());
    }

    public static Vector3f between(Vector3dc from, Vector3dc to) {
        return new Vector3f((float) (to.x() - from.x()), (float) (to.y() - from.y()), (float) (to.z() - from.z()));
    }
}
