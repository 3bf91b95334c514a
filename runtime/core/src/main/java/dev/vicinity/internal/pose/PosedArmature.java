package dev.vicinity.internal.pose;

import com.jme3.anim.Armature;
import com.jme3.anim.Joint;
import com.jme3.anim.MatrixJointModelTransform;
import com.jme3.util.clone.Cloner;

/** An armature that multiplies matrices, and whose clones are in its pose before their first update. */
public final class PosedArmature extends Armature {
    /** For jME's importer. */
    public PosedArmature() {}

    /** The joints' present pose becomes their initial one. */
    public PosedArmature(Joint[] joints) {
        super(joints);
        setModelTransformClass(MatrixJointModelTransform.class);
        saveInitialPose();
        update();
    }

    @Override
    public void cloneFields(Cloner cloner, Object original) {
        super.cloneFields(cloner, original);
        update();
    }
}
