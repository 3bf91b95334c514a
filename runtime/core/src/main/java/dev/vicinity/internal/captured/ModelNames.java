package dev.vicinity.internal.captured;

import com.jme3.anim.AnimComposer;
import com.jme3.anim.Armature;
import com.jme3.anim.Joint;
import com.jme3.anim.SkinningControl;
import com.jme3.asset.AssetManager;
import com.jme3.export.Savable;
import com.jme3.light.AmbientLight;
import com.jme3.material.MatParam;
import com.jme3.material.Material;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import com.jme3.scene.control.Control;
import com.jme3.texture.Texture;
import com.jme3.texture.Texture2D;
import com.jme3.util.PlaceholderAssets;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Names the objects of one copy of a model as they are named in every other copy, so that what is stored can refer to them.
 * A name is {@code ~Kind:label}, and is part of the file format.
 */
final class ModelNames {
    /** The user data in which jME gives an attachment node its joint. */
    static final String JOINT_OF_AN_ATTACHMENT = "AttachedBone";

    private static final String MARK = "~";
    private static final String ATTACHMENT = MARK + "Attachment:";

    /** Holds the spatials that stand for those which the model lacks. It is in no scene. */
    final Node spares = new Node();

    private final AssetManager assets;
    private final Consumer<Savable> onNamed;
    private final Map<String, Savable> objects = new HashMap<>();
    private final IdentityHashMap<Object, String> names = new IdentityHashMap<>(4);
    /** What makes each attachment node, by its name. */
    private final Map<String, Supplier<Node>> attachments = new HashMap<>();

    private final Set<String> lacking = new HashSet<>();
    private final Map<String, Integer> repeats = new HashMap<>();

    ModelNames(AssetManager assets, Consumer<Savable> onNamed) {
        this.assets = assets;
        this.onNamed = onNamed;
    }

    static boolean isOne(String name) {
        return name.startsWith(MARK);
    }

    static String labelOf(String name) {
        return name.substring(name.indexOf(':') + 1);
    }

    /** The root has no label, since each model has one and its name is that of a file. */
    @SuppressWarnings("ReferenceEquality")
    void addAll(Spatial model) {
        model.depthFirstTraversal(
                each -> addSpatial(each, each == model ? "" : String.valueOf(each.getName())),
                Spatial.DFSMode.PRE_ORDER);
    }

    /** Null for what is not of the model. */
    @Nullable
    String nameOf(@Nullable Object object) {
        return names.get(object);
    }

    /** For a name that the model lacks it makes a spare of that kind, so that what refers to it can be read and stored again. */
    Savable objectOf(String name) {
        Savable known = objects.get(name);
        if (known != null) {
            return known;
        }
        Supplier<Node> attachment = attachments.get(name);
        if (attachment != null) {
            return put(name, attachment.get());
        }
        Savable spare = spareFor(name);
        if (spare instanceof Spatial spatial) {
            spares.attachChild(spatial);
        }
        lacking.add(name);
        return put(name, spare);
    }

    boolean isSpare(Object object) {
        return lacking.contains(names.get(object));
    }

    /** jME makes a joint's attachment node when it is first asked for, and hangs it from the model. Names such a one. */
    void addIfAttachment(Spatial child) {
        String joint = names.get(child.<Object>getUserData(JOINT_OF_AN_ATTACHMENT));
        if (joint != null && !names.containsKey(child)) {
            put(ATTACHMENT + labelOf(joint), child);
        }
    }

    private void addSpatial(Spatial spatial, String label) {
        String own = add(spatial instanceof Geometry ? "Geometry" : "Node", label, spatial);
        for (int i = 0; i < spatial.getNumControls(); i++) {
            Control control = spatial.getControl(i);
            if (control instanceof SkinningControl skin) {
                add("Skin", own, skin);
                add("Armature", own, skin.getArmature());
                for (Joint joint : skin.getArmature().getJointList()) {
                    addJoint(joint, joint.getName(), skin::getAttachmentsNode);
                }
            } else if (control != null) {
                add(control instanceof AnimComposer ? "Composer" : "Control", own, control);
                addBonesOf(control);
            }
        }
        spatial.getLocalLightList().forEach(light -> add("Light", own, light));
        spatial.getLocalMatParamOverrides().forEach(override -> add("Override", own, override));
        if (spatial instanceof Geometry geometry && geometry.getMaterial() != null) {
            add("Mesh", own, geometry.getMesh());
            add("Material", own, geometry.getMaterial());
            for (MatParam param : geometry.getMaterial().getParams()) {
                if (param.getValue() instanceof Texture texture) {
                    add("Texture", own + "/" + param.getName(), texture);
                }
            }
        }
    }

    /** Older j3o files have the skins of jME's first animation system. */
    @SuppressWarnings("deprecation")
    private void addBonesOf(Control control) {
        if (control instanceof com.jme3.animation.SkeletonControl skin) {
            for (int i = 0; i < skin.getSkeleton().getBoneCount(); i++) {
                var bone = skin.getSkeleton().getBone(i);
                addJoint(bone, bone.getName(), skin::getAttachmentsNode);
            }
        }
    }

    private void addJoint(Savable joint, String name, Function<String, Node> attachmentNodes) {
        attachments.put(ATTACHMENT + add("Joint", String.valueOf(name), joint), () -> attachmentNodes.apply(name));
    }

    /** Returns the label, with a number if another has it. */
    private String add(String kind, String label, Savable object) {
        String name = MARK + kind + ":" + label;
        int twins = repeats.merge(name, 1, Integer::sum);
        String unique = twins == 1 ? name : name + "#" + twins;
        put(unique, object);
        return labelOf(unique);
    }

    private Savable put(String name, Savable object) {
        objects.put(name, object);
        if (names.putIfAbsent(object, name) == null) {
            onNamed.accept(object);
        }
        return object;
    }

    private Savable spareFor(String name) {
        String label = labelOf(name);
        return switch (name.substring(MARK.length(), Math.max(MARK.length(), name.indexOf(':')))) {
            case "Geometry" -> new Geometry(label, new Mesh());
            case "Mesh" -> new Mesh();
            case "Material" -> new Material(assets, "Common/MatDefs/Misc/Unshaded.j3md");
            case "Texture" -> new Texture2D(PlaceholderAssets.getPlaceholderImage(assets));
            case "Joint" -> new Joint(label);
            case "Armature" -> new Armature(new Joint[0]);
            case "Skin" -> new SkinningControl(new Armature(new Joint[0]));
            case "Composer" -> new AnimComposer();
            case "Light" -> new AmbientLight();
            default -> new Node(label);
        };
    }
}
