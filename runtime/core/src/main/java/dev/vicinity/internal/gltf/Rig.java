package dev.vicinity.internal.gltf;

import com.jme3.anim.Joint;
import com.jme3.anim.SkinningControl;
import com.jme3.math.Matrix4f;
import com.jme3.scene.Spatial;
import dev.vicinity.internal.pose.PosedArmature;
import dev.vicinity.record.Transform;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.joml.Matrix4d;
import org.jspecify.annotations.Nullable;

/**
 * A skin as a jME armature, in the scene's space. Its first joints are the skin's. The nodes above those are joints
 * too, since a place in glTF is the product of all of them.
 */
final class Rig {
    /** jME rounds the count up to tens for a shader that takes at most 255. */
    private static final int MOST_JOINTS_IN_A_SHADER = 249;

    private final Hierarchy hierarchy;
    private final List<Joint> joints = new ArrayList<>();
    private final Map<Integer, Joint> byNode = new HashMap<>();

    /** Every joint that stands for a node, whether or not the skin lists it. */
    private final List<Joint> made = new ArrayList<>();

    private final List<Matrix4d> matrices;
    private final List<Spatial> skinned = new ArrayList<>();

    Rig(Skin skin, Hierarchy hierarchy, Load load) {
        this.hierarchy = hierarchy;
        load.size().willMake(skin.joints().size());
        List<Matrix4d> inverseBinds = skin.readInverseBinds(load.reader());
        this.matrices = load.jointMatrices(skin, inverseBinds);
        Set<Joint> listed = new HashSet<>();
        for (int i = 0; i < skin.joints().size(); i++) {
            Joint joint = joint(hierarchy.all().get(skin.joints().get(i)));
            if (!listed.add(joint)) {
                // A node that is listed twice may have two matrices.
                Joint again = new Joint(joint.getName());
                joint.addChild(again);
                joint = again;
            }
            joint.setInverseModelBindMatrix(new Matrix4f(inverseBinds.get(i).get(new float[16])));
            joints.add(joint);
        }
        for (Joint joint : made) {
            if (!listed.contains(joint)) {
                load.size().willMake(1);
                joints.add(joint);
            }
        }
    }

    private Joint joint(GltfNode node) {
        Joint known = byNode.get(node.index());
        if (known != null) {
            return known;
        }
        GltfNode parent = hierarchy.parent(node);
        Joint joint = add(node.name(), node.place().transform(), parent == null ? null : joint(parent));
        Transform inner = node.place().inner();
        if (inner != null) {
            joint = add(node.name() + ".shear", inner, joint);
        }
        byNode.put(node.index(), joint);
        return joint;
    }

    private Joint add(String name, Transform transform, @Nullable Joint parent) {
        Joint joint = new Joint(name);
        joint.setLocalTransform(NodePlace.toJme(transform));
        if (parent != null) {
            parent.addChild(joint);
        }
        made.add(joint);
        return joint;
    }

    List<Matrix4d> matrices() {
        return matrices;
    }

    Map<Integer, Joint> jointsByNode() {
        return byNode;
    }

    /** What it moves, which is to hang from the spatial that has its control. */
    List<Spatial> skinned() {
        return skinned;
    }

    SkinningControl control() {
        SkinningControl control = new SkinningControl(new PosedArmature(joints.toArray(Joint[]::new)));
        control.setHardwareSkinningPreferred(joints.size() <= MOST_JOINTS_IN_A_SHADER);
        return control;
    }
}
