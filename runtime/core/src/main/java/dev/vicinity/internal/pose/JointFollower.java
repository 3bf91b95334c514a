package dev.vicinity.internal.pose;

import com.jme3.anim.Joint;
import com.jme3.export.JmeExporter;
import com.jme3.export.JmeImporter;
import com.jme3.renderer.RenderManager;
import com.jme3.renderer.ViewPort;
import com.jme3.scene.control.AbstractControl;
import com.jme3.util.clone.Cloner;
import java.io.IOException;

/**
 * Gives the node of a joint that joint's place, so that what a hand holds follows it however it is moved. A track of the
 * node's own would break jME's {@code ArmatureMask}, which takes every target for a joint.
 */
public final class JointFollower extends AbstractControl {
    private Joint joint;

    /** For jME's importer. */
    public JointFollower() {
        this(new Joint());
    }

    public JointFollower(Joint joint) {
        this.joint = joint;
    }

    @Override
    protected void controlUpdate(float tpf) {
        if (!spatial.getLocalTransform().equals(joint.getLocalTransform())) {
            spatial.setLocalTransform(joint.getLocalTransform());
        }
    }

    @Override
    protected void controlRender(RenderManager renderManager, ViewPort viewPort) {}

    @Override
    public void cloneFields(Cloner cloner, Object original) {
        super.cloneFields(cloner, original);
        joint = cloner.clone(joint);
    }

    @Override
    public void write(JmeExporter exporter) throws IOException {
        super.write(exporter);
        exporter.getCapsule(this).write(joint, "joint", null);
    }

    @Override
    public void read(JmeImporter importer) throws IOException {
        super.read(importer);
        joint = (Joint) importer.getCapsule(this).readSavable("joint", joint);
    }
}
