package dev.vicinity.internal.gltf;

import com.jme3.math.Matrix4f;
import com.jme3.math.Transform;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import dev.vicinity.internal.pose.BlendControl;
import dev.vicinity.internal.pose.MorphedGeometry;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.joml.Matrix4d;

/** Builds the parts of a file with which its clips are played on the entities that were imported from it. */
public final class MovingParts {
    /** The part with the clips and no mesh. It has an empty child for each node that a clip moves, or that has a skin or morphs. */
    public static final String OUTLINE = "outline0";

    /** User data of such a child: it is a joint, or lies above one. */
    public static final String JOINT = "joint";

    /** User data of such a child: the part that an import gives the node's entity. */
    public static final String PART = "part";

    /** User data of such a child: the part with the same mesh, its joints and its morphs. It is this word and the node's number. */
    public static final String POSED = "posed";

    /** User data of such a child: an import has turned its entity, or the parent of that, half round for the sake of a light. */
    public static final String TURNED = "turned";

    public static final String UNDER_TURNED = "underTurned";

    private MovingParts() {}

    static Spatial outline(Document document, Load load) {
        Hierarchy hierarchy = document.hierarchy();
        Set<Integer> moved = new HashSet<>();
        Set<Integer> morphed = new HashSet<>();
        for (Animation animation : document.animations()) {
            animation.channels().forEach(each -> (each.path().equals("weights") ? morphed : moved).add(each.node()));
        }
        Set<Integer> joints = new HashSet<>();
        for (GltfNode node : hierarchy.shown()) {
            Skin skin = node.skin();
            for (int joint : skin == null ? List.<Integer>of() : skin.joints()) {
                GltfNode each = hierarchy.all().get(joint);
                while (each != null && joints.add(each.index())) {
                    each = hierarchy.parent(each);
                }
            }
        }
        Node root = new Node(OUTLINE);
        Clips clips = new Clips(load);
        for (GltfNode node : hierarchy.shown()) {
            boolean isPosed = node.mesh() != null && (node.skin() != null || morphed.contains(node.index()));
            if (isPosed || moved.contains(node.index())) {
                Node child = new Node(node.name());
                child.setUserData(JOINT, joints.contains(node.index()) ? true : null);
                child.setUserData(PART, isPosed ? AuthoredNodes.part(node) : null);
                child.setUserData(POSED, POSED + node.index());
                GltfNode parent = hierarchy.parent(node);
                child.setUserData(TURNED, AuthoredNodes.isTurned(node) ? true : null);
                child.setUserData(UNDER_TURNED, (parent != null && AuthoredNodes.isTurned(parent)) ? true : null);
                clips.moves(node.index(), child);
                root.attachChild(child);
            }
        }
        root.addControl(clips.composerOfFullLength(document.animations()));
        return root;
    }

    /** In the node's own space. */
    static Spatial posed(Document document, GltfNode node, Load load) {
        load.size().check(List.of(node), true);
        Clips clips = new Clips(load);
        Node root = WholeScene.holding(load.unskinned(node));
        Skin skin = node.skin();
        Rig rig = skin == null ? null : new Rig(skin, document.hierarchy(), load);
        if (rig != null) {
            rig.jointsByNode().forEach(clips::moves);
            Node skinned = WholeScene.holding(load.skinned(node, rig.matrices()));
            // Joints place a skin in the scene's space.
            Matrix4d inverse = document.hierarchy().worldMatrix(node.index()).invertAffine();
            if (inverse.isFinite()) {
                Transform back = new Transform();
                back.fromTransformMatrix(new Matrix4f(inverse.get(new float[16])));
                skinned.setLocalTransform(back);
            }
            root.attachChild(skinned);
        }
        root.depthFirstTraversal(each -> {
            if (each instanceof MorphedGeometry geometry) {
                clips.morphs(node.index(), geometry);
            }
        });
        root.addControl(clips.composer(document.animations()));
        root.addControl(new BlendControl());
        if (rig != null) {
            root.addControl(rig.control());
        }
        return root;
    }
}
