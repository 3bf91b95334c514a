package dev.vicinity.builtin;

import com.jme3.anim.Armature;
import com.jme3.anim.Joint;
import com.jme3.anim.SkinningControl;
import com.jme3.bounding.BoundingBox;
import com.jme3.material.Material;
import com.jme3.math.Vector3f;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.Node;
import com.jme3.scene.VertexBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A villager in a tunic, who stands on the origin and faces +Z. Its measures are shares of its height, from its middle. */
final class Person {
    /** In metres, as a {@code Character} is. */
    static final float HEIGHT = 1.8f;

    private static final int SIDES = 8;

    /** A joint, and where it is while the person stands straight. Each comes after its parent. */
    enum Bone {
        HIPS(null, 0, -0.06f),
        CHEST(HIPS, 0, 0.03f),
        HEAD(CHEST, 0, 0.27f),
        LEFT_ARM(CHEST, 0.135f, 0.215f),
        LEFT_FOREARM(LEFT_ARM, 0.135f, 0.075f),
        RIGHT_ARM(CHEST, -0.135f, 0.215f),
        RIGHT_FOREARM(RIGHT_ARM, -0.135f, 0.075f),
        LEFT_THIGH(HIPS, 0.052f, -0.08f),
        LEFT_SHIN(LEFT_THIGH, 0.052f, -0.28f),
        RIGHT_THIGH(HIPS, -0.052f, -0.08f),
        RIGHT_SHIN(RIGHT_THIGH, -0.052f, -0.28f);

        private final @Nullable Bone parent;
        private final float x;
        private final float y;

        Bone(@Nullable Bone parent, float x, float y) {
            this.parent = parent;
            this.x = x;
            this.y = y;
        }
    }

    /** A level section through a limb: its height, how far forward its middle is, and its half width and half depth. */
    private record Ring(float y, float z, float width, float depth) {}

    /** Rings from the bottom up, joined and capped, that move with one bone. */
    private record Limb(Bone bone, Swatch swatch, float x, List<Ring> rings) {}

    private Person() {}

    /** The whole person, standing still. */
    static Mesh mesh() {
        MeshBuilder mesh = new MeshBuilder();
        limbs().forEach(limb -> add(mesh, limb));
        return mesh.build();
    }

    /** The person with a skin and clips. Only the tunic takes a tint. */
    static Node animated(String name, Material material) {
        Node person = new Node(name);
        for (boolean isTunic : new boolean[] {true, false}) {
            Geometry part = new Geometry(
                    isTunic ? "tunic" : "body",
                    skinned(limbs().stream()
                            .filter(limb -> (limb.swatch() == Swatch.LINEN) == isTunic)
                            .toList()));
            part.setMaterial(material);
            if (!isTunic) {
                part.setUserData(BuiltinAssets.UNTINTED, true);
            }
            person.attachChild(part);
        }
        Map<Bone, Joint> joints = new EnumMap<>(Bone.class);
        for (Bone bone : Bone.values()) {
            Joint joint = new Joint(bone.name().toLowerCase(Locale.ROOT));
            Bone parent = bone.parent;
            joint.setLocalTranslation(
                    parent == null
                            ? new Vector3f(bone.x, bone.y + 0.5f, 0).multLocal(HEIGHT)
                            : new Vector3f(bone.x - parent.x, bone.y - parent.y, 0).multLocal(HEIGHT));
            if (parent != null) {
                Objects.requireNonNull(joints.get(parent)).addChild(joint);
            }
            joints.put(bone, joint);
        }
        Armature armature = new Armature(joints.values().toArray(Joint[]::new));
        armature.saveBindPose();
        armature.saveInitialPose();
        person.addControl(Gaits.composer(joints));
        person.addControl(new SkinningControl(armature));
        return person;
    }

    private static List<Limb> limbs() {
        List<Limb> limbs = new ArrayList<>(List.of(
                limb(Bone.HIPS, Swatch.LINEN, 0, "-128 4 124 100, 15 0 94 66"),
                limb(Bone.HIPS, Swatch.TIMBER, 0, "5 0 101 73, 38 0 99 71"),
                limb(Bone.CHEST, Swatch.LINEN, 0, "25 0 92 64, 170 4 112 74, 232 0 116 62, 262 0 55 42"),
                limb(Bone.HEAD, Swatch.SKIN, 0, "250 0 32 32, 295 0 32 32"),
                limb(Bone.HEAD, Swatch.SKIN, 0, "282 14 44 44, 322 6 78 76, 400 4 84 82, 450 4 74 72"),
                limb(Bone.HEAD, Swatch.SKIN, 0, "342 84 13 16, 378 78 7 6"),
                limb(Bone.HEAD, Swatch.HAIR, 0, "318 -34 66 50, 370 -26 92 72, 430 -14 95 84"),
                limb(Bone.HEAD, Swatch.HAIR, 0, "422 2 96 96, 468 0 84 85, 500 -4 44 46")));
        for (boolean left : new boolean[] {true, false}) {
            Bone arm = left ? Bone.LEFT_ARM : Bone.RIGHT_ARM;
            Bone forearm = left ? Bone.LEFT_FOREARM : Bone.RIGHT_FOREARM;
            Bone thigh = left ? Bone.LEFT_THIGH : Bone.RIGHT_THIGH;
            Bone shin = left ? Bone.LEFT_SHIN : Bone.RIGHT_SHIN;
            limbs.addAll(List.of(
                    limb(Bone.HEAD, Swatch.SOOT, left ? 0.03f : -0.03f, "372 75 9 8, 398 76 9 8"),
                    limb(arm, Swatch.LINEN, arm.x, "60 0 33 35, 205 0 38 42, 240 0 22 28"),
                    limb(forearm, Swatch.SKIN, arm.x, "-95 0 15 19, -65 0 25 30, -35 0 20 21, 85 0 27 28"),
                    limb(thigh, Swatch.TROUSERS, thigh.x, "-295 0 38 41, -70 0 46 46"),
                    limb(shin, Swatch.TROUSERS, thigh.x, "-390 0 32 34, -265 0 38 41"),
                    limb(shin, Swatch.TIMBER, thigh.x, "-500 22 42 70, -468 20 41 66, -445 0 35 39, -370 0 40 43")));
        }
        return limbs;
    }

    /** Each ring is given as its four numbers, in thousandths. */
    private static Limb limb(Bone bone, Swatch swatch, float x, String rings) {
        return new Limb(
                bone,
                swatch,
                x,
                Arrays.stream(rings.split(", ", -1))
                        .map(ring -> Arrays.stream(ring.split(" ", -1))
                                .mapToInt(Integer::parseInt)
                                .toArray())
                        .map(n -> new Ring(n[0] / 1000f, n[1] / 1000f, n[2] / 1000f, n[3] / 1000f))
                        .toList());
    }

    private static void add(MeshBuilder mesh, Limb limb) {
        int top = limb.rings().size() - 1;
        for (int ring = 0; ring < top; ring++) {
            for (int side = 0; side < SIDES; side++) {
                mesh.face(
                        limb.swatch(),
                        corner(limb, ring, side),
                        corner(limb, ring, side + 1),
                        corner(limb, ring + 1, side + 1),
                        corner(limb, ring + 1, side));
            }
        }
        Vector3f[] cap = new Vector3f[SIDES];
        Arrays.setAll(cap, side -> corner(limb, top, side));
        mesh.face(limb.swatch(), cap);
        Arrays.setAll(cap, side -> corner(limb, 0, -side));
        mesh.face(limb.swatch(), cap);
    }

    private static Vector3f corner(Limb limb, int index, int side) {
        Ring ring = limb.rings().get(index);
        return Turns.around((side + 0.5f) / SIDES, 1, ring.y())
                .multLocal(ring.width(), 1, ring.depth())
                .addLocal(limb.x(), 0.5f, ring.z())
                .multLocal(HEIGHT);
    }

    @SuppressWarnings("EnumOrdinal") // The armature lists its joints in the order of declaration.
    private static Mesh skinned(List<Limb> limbs) {
        MeshBuilder builder = new MeshBuilder();
        List<Bone> boneOfVertex = new ArrayList<>();
        for (Limb limb : limbs) {
            add(builder, limb);
            while (boneOfVertex.size() < builder.vertices()) {
                boneOfVertex.add(limb.bone());
            }
        }
        byte[] bones = new byte[4 * boneOfVertex.size()];
        float[] weights = new float[bones.length];
        for (int i = 0; i < boneOfVertex.size(); i++) {
            bones[4 * i] = (byte) boneOfVertex.get(i).ordinal();
            weights[4 * i] = 1;
        }
        Mesh mesh = builder.build();
        mesh.setBuffer(VertexBuffer.Type.BoneIndex, 4, bones);
        mesh.setBuffer(VertexBuffer.Type.BoneWeight, 4, weights);
        for (VertexBuffer.Type type : List.of(VertexBuffer.Type.HWBoneIndex, VertexBuffer.Type.HWBoneWeight)) {
            VertexBuffer filledLater = new VertexBuffer(type);
            filledLater.setUsage(VertexBuffer.Usage.CpuOnly);
            mesh.setBuffer(filledLater);
        }
        mesh.setMaxNumWeights(1);
        mesh.generateBindPose();
        mesh.prepareForAnim(true);
        // The bound does not follow a skin, so it leaves room for a stride.
        mesh.setBound(new BoundingBox(new Vector3f(0, HEIGHT / 2, 0), 0.4f, HEIGHT / 2, 0.58f));
        return mesh;
    }
}
