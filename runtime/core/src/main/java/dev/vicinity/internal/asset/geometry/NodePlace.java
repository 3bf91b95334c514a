package dev.vicinity.internal.asset.geometry;

import com.jme3.scene.Spatial;
import dev.vicinity.internal.space.Placement;
import dev.vicinity.record.Transform;

/**
 * Where a spatial stands, in a tree where some nodes multiply their matrices, as entities and glTF nodes do, and the others
 * are composed as jME does it, with scales multiplied axis by axis.
 */
public final class NodePlace {
    public static final NodePlace ROOT = of(Placement.of(Transform.IDENTITY));

    /** The place of the parent of the last node that multiplies. */
    private final Placement base;

    /** What jME makes of the transforms from that node down. */
    private final com.jme3.math.Transform composed;

    private final Placement placement;

    private NodePlace(Placement base, com.jme3.math.Transform composed, Placement placement) {
        this.base = base;
        this.composed = composed;
        this.placement = placement;
    }

    public static NodePlace of(Placement place) {
        return new NodePlace(place, com.jme3.math.Transform.IDENTITY, place);
    }

    /** Of a spatial whose world transform jME has right. */
    public static NodePlace of(Spatial spatial) {
        return under(ROOT.base, spatial.getWorldTransform());
    }

    public Placement placement() {
        return placement;
    }

    public NodePlace child(Spatial child, boolean multiplies) {
        return multiplies
                ? under(placement, child.getLocalTransform())
                : under(base, child.getLocalTransform().clone().combineWithParent(composed));
    }

    private static NodePlace under(Placement base, com.jme3.math.Transform composed) {
        return new NodePlace(base, composed, base.child(JmeTransforms.unchecked(composed)));
    }
}
