package dev.vicinity.internal.render;

import com.jme3.bounding.BoundingVolume;
import com.jme3.math.Matrix4f;
import com.jme3.math.Vector3f;
import com.jme3.renderer.RenderManager;
import com.jme3.renderer.ViewPort;
import com.jme3.scene.Geometry;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import dev.vicinity.internal.asset.geometry.JmeTransforms;
import dev.vicinity.internal.asset.geometry.NodePlace;
import dev.vicinity.internal.root.Posable;
import dev.vicinity.internal.space.Placement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * Draws what is under it by products of matrices. jME multiplies scales axis by axis, which is only right under an even
 * scale, so after each update this corrects the world transforms, matrices and bounds below every uneven one. The spatials
 * themselves stay plain, and can be cloned and stored.
 */
final class ExactNode extends Node implements Posable {
    private record Sheared(Geometry geometry, Matrix4f matrix) {}

    /** Whether a spatial multiplies its matrix with its parent's, and is not composed with it as jME would. */
    private final Predicate<Spatial> multiplies;

    private final List<Sheared> sheared = new ArrayList<>(0);

    /** Its own place, if no transform can hold it. */
    private @Nullable Placement shearedPlace;

    @Nullable
    BiConsumer<RenderManager, ViewPort> beforeDraw;

    /** Asking for its bound has jME work out the places under it, and forget that they had changed. */
    private boolean isUncorrected;

    ExactNode(Predicate<Spatial> multiplies) {
        this.multiplies = multiplies;
        setRequiresUpdates(false);
    }

    @Override
    public boolean isPosed() {
        return beforeDraw != null;
    }

    void place(Placement world, Vector3dc origin) {
        setLocalTransform(JmeTransforms.toJme(world.transform(), origin));
        shearedPlace = world.isSheared() ? world.measuredFrom(origin) : null;
    }

    @Override
    public void updateGeometricState() {
        if (refreshFlags == 0 && !isUncorrected) {
            return;
        }
        super.updateGeometricState();
        isUncorrected = false;
        sheared.clear();
        if (shearedPlace == null) {
            correctUnderUnevenScales(this);
        } else {
            correctChildren(this, NodePlace.of(shearedPlace));
        }
    }

    @Override
    protected void updateWorldBound() {
        super.updateWorldBound();
        isUncorrected = true;
    }

    /** A test for collisions has a geometry make its matrix afresh, without the shear. */
    @Override
    public void runControlRender(RenderManager renderManager, ViewPort viewPort) {
        if (beforeDraw != null) {
            beforeDraw.accept(renderManager, viewPort);
        }
        for (int i = 0; i < sheared.size(); i++) {
            sheared.get(i).geometry().getWorldMatrix().set(sheared.get(i).matrix());
        }
        super.runControlRender(renderManager, viewPort);
    }

    /** Returns whether it corrected any. */
    private boolean correctUnderUnevenScales(Node node) {
        Vector3f scale = node.getLocalScale();
        if (scale.x != scale.y || scale.y != scale.z) {
            boolean needed = anyTurnedUnder(node);
            if (needed) {
                correctChildren(node, NodePlace.of(node));
            }
            return needed;
        }
        boolean any = false;
        for (int i = 0; i < node.getQuantity(); i++) {
            any |= node.getChild(i) instanceof Node child && correctUnderUnevenScales(child);
        }
        if (any) {
            encloseChildren(node);
        }
        return any;
    }

    private void correctChildren(Node node, NodePlace at) {
        for (int i = 0; i < node.getQuantity(); i++) {
            Spatial child = node.getChild(i);
            NodePlace own = at.child(child, multiplies.test(child));
            child.getWorldTransform().set(JmeTransforms.toJme(own.placement().transform()));
            if (child instanceof Node inner) {
                correctChildren(inner, own);
            } else if (child instanceof Geometry geometry && !geometry.isIgnoreTransform()) {
                correct(geometry, own.placement());
            }
        }
        encloseChildren(node);
    }

    private void correct(Geometry geometry, Placement place) {
        Matrix4f matrix = JmeTransforms.toJme(place.matrix(), geometry.getWorldMatrix());
        if (geometry.getModelBound() != null) {
            JmeTransforms.place(geometry.getModelBound(), matrix, geometry.getWorldBound());
        }
        if (place.isSheared()) {
            sheared.add(new Sheared(geometry, matrix.clone()));
        }
    }

    private static boolean anyTurnedUnder(Node node) {
        for (int i = 0; i < node.getQuantity(); i++) {
            Spatial child = node.getChild(i);
            if (!child.getLocalRotation().isIdentity() || (child instanceof Node inner && anyTurnedUnder(inner))) {
                return true;
            }
        }
        return false;
    }

    /** As jME bounds a node, but in place, since only the node itself can replace its volume. */
    private static void encloseChildren(Node node) {
        BoundingVolume own = node.getWorldBound();
        if (own == null) {
            return;
        }
        boolean first = true;
        for (int i = 0; i < node.getQuantity(); i++) {
            BoundingVolume child = node.getChild(i).getWorldBound();
            if (child != null && first) {
                child.clone(own);
                first = false;
            } else if (child != null) {
                own.mergeLocal(child);
            }
        }
        if (first) {
            own.setCenter(node.getWorldTranslation());
        }
    }
}
