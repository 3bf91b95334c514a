package dev.vicinity.scenes;

import com.jme3.anim.AnimClip;
import com.jme3.anim.AnimComposer;
import com.jme3.anim.AnimTrack;
import com.jme3.anim.TransformTrack;
import com.jme3.asset.AssetManager;
import com.jme3.audio.AudioContext;
import com.jme3.audio.AudioData;
import com.jme3.audio.AudioNode;
import com.jme3.bullet.PhysicsSpace;
import com.jme3.bullet.collision.shapes.BoxCollisionShape;
import com.jme3.bullet.collision.shapes.CollisionShape;
import com.jme3.bullet.collision.shapes.MeshCollisionShape;
import com.jme3.bullet.collision.shapes.PlaneCollisionShape;
import com.jme3.bullet.control.RigidBodyControl;
import com.jme3.bullet.objects.PhysicsRigidBody;
import com.jme3.material.Material;
import com.jme3.math.FastMath;
import com.jme3.math.Plane;
import com.jme3.math.Quaternion;
import com.jme3.math.Vector3f;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.Node;
import com.jme3.scene.VertexBuffer;
import com.jme3.scene.shape.Box;
import com.jme3.scene.shape.Cylinder;
import com.jme3.scene.shape.Sphere;
import com.jme3.util.BufferUtils;
import java.nio.FloatBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;

/** Builds islands with windmills and crates, with nothing but jME and Minie. */
final class Islands {
    private static final int ALONG_A_SIDE = 8;
    private static final float SPACING = 85;

    /** The height of an island's flat top. */
    private static final float TOP = 3;

    private static final float SEA_BED = -11;

    private final AssetManager assets;
    private final Random random = new Random(5);
    private final Map<Integer, Material> paints = new HashMap<>();
    private final Mesh beach = cone(42, 15, 13);
    private final Mesh meadow = cone(15, 11.5f, 2);
    private final Mesh tower = cone(2.6f, 1.7f, 9);
    private final Mesh roof = cone(2.3f, 0.01f, 2.4f);
    private final Mesh crown = new Sphere(7, 9, 1.7f);
    private final Mesh cube = new Box(0.5f, 0.5f, 0.5f);
    private final CollisionShape beachShape = new MeshCollisionShape(beach);
    private final CollisionShape meadowShape = new MeshCollisionShape(meadow);
    private final CollisionShape crateShape = new BoxCollisionShape(0.6f);

    Islands(AssetManager assets) {
        this.assets = assets;
    }

    void build(Node parent, PhysicsSpace space) {
        for (int x = -ALONG_A_SIDE / 2; x < ALONG_A_SIDE / 2; x++) {
            for (int z = -ALONG_A_SIDE / 2; z < ALONG_A_SIDE / 2; z++) {
                float scatter = x == 0 && z == 0 ? 0 : 14;
                island(parent, new Vector3f(x * SPACING + scatter * either(), 0, z * SPACING + scatter * either()));
            }
        }
        space.addAll(parent);
        space.add(new PhysicsRigidBody(new PlaneCollisionShape(new Plane(Vector3f.UNIT_Y, SEA_BED)), 0));
    }

    private void island(Node parent, Vector3f at) {
        Node island = new Node("island");
        island.setLocalTranslation(at);
        parent.attachChild(island);
        part(island, beach, 0xe6d3a0, 0, -5.4f, 0).addControl(new RigidBodyControl(beachShape, 0));
        part(island, meadow, 0x7fb254, 0, TOP - 1, 0).addControl(new RigidBodyControl(meadowShape, 0));
        island.attachChild(windmill());
        for (int i = 0; i < 6; i++) {
            float angle = 2.2f + 0.65f * i + 0.2f * either();
            float x = (8 + either()) * FastMath.cos(angle);
            float z = (8 + either()) * FastMath.sin(angle);
            float size = 1 + 0.25f * either();
            part(island, cube, 0x6b4a2f, x, TOP + 1, z).scale(0.4f, 2, 0.4f);
            part(island, crown, i % 2 == 0 ? 0x3f7d3a : 0x5c9440, x, TOP + 1.6f + 1.7f * size, z)
                    .scale(size, 1.2f * size, size);
        }
        for (int i = 0; i < 3; i++) {
            Geometry crate = part(island, cube, 0xb9803f, 4.5f + 0.7f * i, TOP + (i == 1 ? 1.8f : 0.6f), 6);
            crate.setName("crate");
            crate.scale(1.2f).rotate(0, 0.15f * either(), 0);
            crate.addControl(new RigidBodyControl(crateShape, 20));
        }
    }

    private Node windmill() {
        Node mill = new Node("windmill");
        mill.move(0, TOP, 0).rotate(0, 0.2f + 0.2f * either(), 0);
        part(mill, tower, 0xf4efe4, 0, 4.5f, 0);
        part(mill, roof, 0xb5452f, 0, 10.2f, 0);
        part(mill, cube, 0x6b4a2f, 0, 1, 2.2f).scale(1.1f, 2, 0.8f);
        part(mill, cube, 0x6b4a2f, 0, 8.4f, 2).scale(0.5f, 0.5f, 1.8f);
        Node sails = new Node("sails");
        sails.move(0, 8.4f, 2.7f);
        mill.attachChild(sails);
        Quaternion[] turns = new Quaternion[5];
        for (int i = 0; i < turns.length; i++) {
            turns[i] = new Quaternion().fromAngles(0, 0, i * FastMath.HALF_PI);
        }
        for (int i = 0; i < 4; i++) {
            Node arm = new Node("arm");
            part(arm, cube, 0x6b4a2f, 0, 2.8f, 0).scale(0.2f, 5.6f, 0.2f);
            part(arm, cube, 0xfff8e0, 0.7f, 3.4f, 0).scale(1.2f, 4.2f, 0.06f);
            sails.attachChild(arm.rotate(turns[i]));
        }
        AnimClip turn = new AnimClip("turn");
        turn.setTracks(new AnimTrack<?>[] {new TransformTrack(sails, new float[] {0, 2, 4, 6, 8}, null, turns, null)});
        AnimComposer composer = new AnimComposer();
        composer.addAnimClip(turn);
        mill.addControl(composer);
        composer.setCurrentAction("turn");
        composer.setTime(random.nextFloat(8));

        AudioNode whoosh = new AudioNode(assets, "dev/vicinity/scenes/sails.wav", AudioData.DataType.Buffer);
        whoosh.setLooping(true);
        whoosh.setRefDistance(6);
        whoosh.setMaxDistance(300);
        mill.attachChild(whoosh);
        if (AudioContext.getAudioRenderer() != null) {
            whoosh.play();
        }
        return mill;
    }

    private Geometry part(Node parent, Mesh mesh, int rgb, float x, float y, float z) {
        Geometry part = new Geometry("part", mesh);
        part.setMaterial(paints.computeIfAbsent(rgb, unused -> OrchardAssets.paint(assets, rgb)));
        part.setLocalTranslation(x, y, z);
        parent.attachChild(part);
        return part;
    }

    private float either() {
        return random.nextFloat(-1, 1);
    }

    /** jME's cylinder lies along z, so its vertices are turned upright. */
    private static Mesh cone(float bottom, float top, float height) {
        Mesh lying = new Cylinder(2, 20, top, bottom, height, true, false);
        Mesh upright = new Mesh();
        lying.getBufferList().forEach(upright::setBuffer);
        Quaternion turn = new Quaternion().fromAngles(-FastMath.HALF_PI, 0, 0);
        for (VertexBuffer.Type type : new VertexBuffer.Type[] {VertexBuffer.Type.Position, VertexBuffer.Type.Normal}) {
            FloatBuffer numbers = upright.getFloatBuffer(type);
            Vector3f[] vectors = BufferUtils.getVector3Array(numbers);
            for (int i = 0; i < vectors.length; i++) {
                BufferUtils.setInBuffer(turn.mult(vectors[i]), numbers, i);
            }
        }
        upright.updateBound();
        return upright;
    }
}
