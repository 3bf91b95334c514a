package dev.vicinity.internal.instancing;

import com.jme3.bounding.BoundingBox;
import com.jme3.math.Vector3f;
import com.jme3.scene.Geometry;
import com.jme3.scene.Node;
import com.jme3.scene.VertexBuffer;
import dev.vicinity.internal.asset.Look;
import dev.vicinity.internal.asset.geometry.Parts;
import dev.vicinity.internal.space.Box;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Instances that look alike, under one node: one draw call for each part of their model. */
public abstract class Batch {
    /** Mirrored instances have a batch of their own, since the other side of their triangles is culled. */
    public final boolean mirrored;

    protected final List<Parts.Layout> layouts;

    /** One for each layout. */
    protected final InstanceBuffers[] buffers;

    /** What its floats are measured from. Its owner changes it, and then calls {@link #outdateBounds}. */
    protected final Vector3dc origin;

    private final Spares spares;
    private final List<InstancedPart> parts = new ArrayList<>(1);
    private boolean boundsRead = true;

    /** Memory for up to {@code usualEntries} is kept for other batches when this one has done with it. */
    protected Batch(Spares spares, Node node, Vector3dc origin, Look look, boolean mirrored, int usualEntries) {
        this.spares = spares;
        this.origin = origin;
        this.mirrored = mirrored;
        this.layouts = look.parts().instanced();
        this.buffers = new InstanceBuffers[layouts.size()];
        for (int i = 0; i < buffers.length; i++) {
            buffers[i] = new InstanceBuffers(spares, usualEntries);
            Parts.Layout layout = layouts.get(i);
            for (int j = 0; j < layout.parts.size(); j++) {
                InstancedPart part = spares.part();
                parts.add(part);
                part.serve(this, i, layout.poses.size(), layout.parts.get(j));
                node.attachChild(part);
            }
        }
    }

    /** How many instances it draws. */
    protected abstract int size();

    /** The box around them, in the world. */
    protected abstract Box box();

    /** Brings the buffers up to date. It is called when they are drawn, so what is out of view costs nothing. */
    protected abstract void fill();

    public final void visitParts(Consumer<Geometry> visitor) {
        parts.forEach(visitor);
    }

    /** Leaves the scene for good. */
    public final void retire() {
        parts.forEach(spares::keep);
        for (InstanceBuffers each : buffers) {
            each.free();
        }
    }

    public final void outdateBounds() {
        if (boundsRead) {
            boundsRead = false;
            for (int i = 0; i < parts.size(); i++) {
                parts.get(i).outdateBound();
            }
        }
    }

    /** Moves the buffers' floats to the origin as it is now. Returns false if all must be written afresh instead. */
    protected final boolean followOrigin() {
        boolean exact = true;
        for (InstanceBuffers each : buffers) {
            exact &= each.follow(origin);
        }
        return exact;
    }

    final BoundingBox bounds() {
        boundsRead = true;
        Box box = box();
        Vector3d centre = box.centre().sub(origin);
        Vector3d half = box.size().mul(0.5);
        return new BoundingBox(
                new Vector3f((float) centre.x, (float) centre.y, (float) centre.z),
                (float) half.x,
                (float) half.y,
                (float) half.z);
    }

    final VertexBuffer[] upToDate(int layout, boolean withTints) {
        spares.noteDrawn();
        fill();
        return buffers[layout].forDrawing(withTints);
    }
}
