package dev.vicinity.internal.asset.geometry;

import com.jme3.scene.Geometry;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import dev.vicinity.internal.space.Placement;
import java.util.ArrayList;
import java.util.List;
import org.joml.Matrix4x3d;

/**
 * A geometry of a model, and its exact place in the model's space. Its own world transform is not to be trusted.
 *
 * @param hidden whether it, or a node above it, is always culled
 */
public record PlacedGeometry(Geometry geometry, Placement place, boolean hidden) {
    /** All of a spatial's, in the space of its parent, with its nodes composed as jME does. */
    public static List<PlacedGeometry> of(Spatial spatial) {
        return of(spatial, false);
    }

    public static List<PlacedGeometry> of(Spatial spatial, boolean multipliesMatrices) {
        List<PlacedGeometry> found = new ArrayList<>();
        gather(spatial, NodePlace.ROOT.child(spatial, true), multipliesMatrices, false, found);
        return found;
    }

    public Matrix4x3d matrix() {
        return place.matrix();
    }

    private static void gather(
            Spatial spatial, NodePlace at, boolean multipliesMatrices, boolean inHidden, List<PlacedGeometry> found) {
        boolean hidden = inHidden || spatial.getLocalCullHint() == Spatial.CullHint.Always;
        if (spatial instanceof Geometry geometry) {
            found.add(new PlacedGeometry(geometry, at.placement(), hidden));
        } else if (spatial instanceof Node node) {
            for (Spatial child : node.getChildren()) {
                gather(child, at.child(child, multipliesMatrices), multipliesMatrices, hidden, found);
            }
        }
    }
}
