package dev.vicinity.living.internal.animation;

import com.jme3.anim.AnimComposer;
import com.jme3.anim.MorphControl;
import com.jme3.anim.SkinningControl;
import com.jme3.renderer.RenderManager;
import com.jme3.renderer.ViewPort;
import com.jme3.scene.Spatial;
import com.jme3.scene.control.AbstractControl;
import com.jme3.scene.control.Control;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.pose.JointFollower;
import dev.vicinity.internal.render.Figure;
import java.util.ArrayList;
import java.util.List;

/** Keeps the model of one entity in a playhead's pose. Its skins and morphs are worked out only as it is about to be drawn. */
final class PosedModel {
    final Tracks tracks;

    private final LiveEntity entity;
    private final Spatial model;
    private final Playhead head;

    /** The model's controls that turn a pose into meshes, in the order in which they must run. */
    private final List<AbstractControl> controls = new ArrayList<>();

    /** Whether only a camera can see the model. Then its controls are off, and are run from here. */
    private final boolean isLazy;

    /** Those that are switched off while this poses the model, and have nothing to do. */
    private final List<AnimComposer> composers = new ArrayList<>(1);

    private long nodesAt = -1;
    private long meshesAt = -1;

    PosedModel(LiveEntity entity, Spatial model, Tracks tracks, Playhead head) {
        this.entity = entity;
        this.model = model;
        this.tracks = tracks;
        this.head = head;
        model.depthFirstTraversal(this::addControlsOf, Spatial.DFSMode.PRE_ORDER);
        isLazy = Figure.beforeDraw(entity, this::beforeDraw);
        controls.forEach(control -> control.setEnabled(!isLazy));
        composers.forEach(composer -> composer.setEnabled(!isLazy));
    }

    /** False once the entity is drawn with another spatial. This one's memory may have been freed by then. */
    @SuppressWarnings("ReferenceEquality")
    boolean isCurrent() {
        return Figure.modelOf(entity) == model;
    }

    /** Nodes move while out of a camera's view too, since that may bring them into it. */
    void update() {
        if (nodesAt != head.version && (!isLazy || !tracks.nodes.isEmpty()) && entity.isDrawn()) {
            nodesAt = head.version;
            tracks.poseNodes(head);
            if (!isLazy) {
                poseMeshes(head);
            }
        }
    }

    /** Leaves the model as it was found. */
    void release() {
        if (isCurrent()) {
            Figure.beforeDraw(entity, null);
            Playhead rest = new Playhead();
            tracks.poseNodes(rest);
            tracks.poseMeshes(rest);
            composers.forEach(composer -> composer.setEnabled(true));
            controls.forEach(control -> control.setEnabled(true));
        }
    }

    private void addControlsOf(Spatial spatial) {
        for (int i = 0; i < spatial.getNumControls(); i++) {
            Control control = spatial.getControl(i);
            if ((control instanceof SkinningControl
                            || control instanceof MorphControl
                            || control instanceof JointFollower)
                    && control instanceof AbstractControl known
                    && known.isEnabled()) {
                controls.add(known);
            } else if (control instanceof AnimComposer composer && composer.isEnabled()) {
                composers.add(composer);
            }
        }
    }

    private void poseMeshes(Playhead pose) {
        tracks.poseMeshes(pose);
        for (int i = 0; i < controls.size(); i++) {
            controls.get(i).update(0);
        }
    }

    private void beforeDraw(RenderManager manager, ViewPort view) {
        if (meshesAt == head.version) {
            return;
        }
        meshesAt = head.version;
        controls.forEach(control -> control.setEnabled(true));
        poseMeshes(head);
        // What a joint holds may have moved, and jME refuses to draw a scene that is out of date.
        Spatial top = model;
        while (top.getParent() != null) {
            top = top.getParent();
        }
        top.updateGeometricState();
        for (int i = 0; i < controls.size(); i++) {
            controls.get(i).render(manager, view);
            controls.get(i).setEnabled(false);
        }
    }
}
