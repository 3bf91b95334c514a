package dev.vicinity.benchmarks.crowd;

import static java.util.Objects.requireNonNull;

import com.jme3.anim.AnimComposer;
import com.jme3.light.DirectionalLight;
import com.jme3.math.Vector3f;
import com.jme3.renderer.Camera;
import com.jme3.renderer.RenderManager;
import com.jme3.renderer.ViewPort;
import com.jme3.scene.Mesh;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import com.jme3.scene.VertexBuffer;
import com.jme3.system.NanoTimer;
import com.jme3.system.NullRenderer;
import dev.vicinity.Vicinity;
import dev.vicinity.benchmarks.content.Models;
import dev.vicinity.benchmarks.meter.Figures;
import dev.vicinity.benchmarks.meter.Meters;
import dev.vicinity.benchmarks.meter.Scale;
import dev.vicinity.benchmarks.way.Stopwatch;
import dev.vicinity.benchmarks.way.VicinityWay;
import dev.vicinity.benchmarks.way.Way;
import dev.vicinity.builtin.BuiltinAssets;
import dev.vicinity.living.Living;
import dev.vicinity.option.Filing;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.IntStream;
import org.joml.Vector3d;

/** What walking people cost, while they stand and while they are released. */
public final class CrowdProbes {
    private static final String PERSON = BuiltinAssets.PREFIX + "meshes.person";
    private static final int MESHES_OF_A_PERSON = 2;
    private static final int ONE_IN_VIEW_OF = 20;
    private static final int ABREAST = 10;
    private static final double LOAD_RADIUS = 120;
    private static final int FRAMES = 20;
    private static final int IDLE_FRAMES = 20_000;

    /** jME logs each skin that it hands to the graphics card. */
    private static final Logger SKINS = Logger.getLogger("com.jme3.anim");

    /** All of jME's work for a drawing, down to a renderer that only counts meshes. */
    private static final class Stage extends NullRenderer {
        private final RenderManager manager = new RenderManager(this);
        private final ViewPort view;
        private long meshes;

        Stage(Node root) {
            Camera camera = new Camera(1280, 720);
            camera.setFrustumPerspective(60, 16 / 9f, 0.5f, 1000);
            camera.setLocation(new Vector3f(0, 2, 0));
            camera.lookAtDirection(Vector3f.UNIT_Z, Vector3f.UNIT_Y);
            root.addLight(new DirectionalLight());
            manager.setTimer(new NanoTimer());
            view = manager.createMainView("crowd", camera);
            view.attachScene(root);
        }

        @Override
        public void renderMesh(Mesh mesh, int lod, int count, VertexBuffer[] instanceData) {
            meshes++;
        }

        Figures time(Figures into, String name, Runnable update) {
            meshes = 0;
            long began = Stopwatch.threadNanos();
            for (int frame = 0; frame < FRAMES; frame++) {
                update.run();
                // The manager's own loop skips a null renderer.
                manager.renderViewPort(view, (float) Way.FRAME_SECONDS);
            }
            if (meshes == 0) {
                throw new IllegalStateException("nobody was drawn");
            }
            return into.put(name, (double) (Stopwatch.threadNanos() - began) / FRAMES)
                    .put(name + "Seen", (double) meshes / FRAMES / MESHES_OF_A_PERSON);
        }
    }

    private CrowdProbes() {}

    public static Figures standing(Scale scale) {
        SKINS.setLevel(Level.WARNING);
        int people = scale.small();
        Node root = new Node();
        Spatial model = requireNonNull(new BuiltinAssets(Models.ASSETS).animated(PERSON));
        try (Vicinity world = livingWorld()) {
            Node row = root;
            for (int i = 0; i < people; i++) {
                int inView = Math.max(1, people / ONE_IN_VIEW_OF);
                int rank = i / ABREAST;
                Vector3f at = new Vector3f(2f * (i % ABREAST) - ABREAST, 0, (i < inView ? 2f : -2f) * (8 + rank));
                world.entities().spawn(walker(i).at(at.x, 0, at.z));
                if (i % ABREAST == 0) {
                    row = new Node();
                    root.attachChild(row);
                }
                Spatial person = model.clone(true);
                person.setLocalTranslation(at);
                person.getControl(AnimComposer.class).setCurrentAction("walk");
                person.getControl(AnimComposer.class).setTime(phase(i));
                row.attachChild(person);
            }
            Stage ours = new Stage(world.sceneRoot());
            Stage plain = new Stage(root);
            return Figures.median(Meters.shortRounds(scale, () -> {
                Figures figures = ours.time(new Figures(), "ours", () -> world.update(Way.FRAME_SECONDS));
                return plain.time(figures.put("people", people), "plain", () -> {
                    root.updateLogicalState((float) Way.FRAME_SECONDS);
                    root.updateGeometricState();
                });
            }));
        }
    }

    /** Both worlds have the same few that stand, and have visited the same place and left it. */
    public static Figures released(Scale scale) {
        int far = scale.small() * 100;
        try (VicinityWay with = village(far);
                VicinityWay without = village(0)) {
            return Figures.median(Meters.shortRounds(scale, () -> {
                double[] nanos = new double[2];
                // Short turns, in both orders, since the difference looked for is small.
                for (int turn = 0; turn < 40; turn++) {
                    int side = (turn + turn / 2) % 2;
                    Vicinity world = (side == 0 ? with : without).world();
                    long began = Stopwatch.threadNanos();
                    for (int frame = 0; frame < IDLE_FRAMES / 20; frame++) {
                        world.update(Way.FRAME_SECONDS);
                    }
                    nanos[side] += (double) (Stopwatch.threadNanos() - began) / IDLE_FRAMES;
                }
                return new Figures()
                        .put("with", nanos[0])
                        .put("without", nanos[1])
                        .put("released", far);
            }));
        }
    }

    private static VicinityWay village(int far) {
        VicinityWay way = new VicinityWay(livingWorld(), LOAD_RADIUS);
        way.world().streaming().add(burning(ABREAST, 0), new Filing());
        way.settle(new Vector3d());
        way.world().streaming().add(burning(far, 2000), new Filing());
        way.settle(new Vector3d(2000, 0, 0));
        way.settle(new Vector3d());
        return way;
    }

    private static List<EntityRecord> burning(int count, double fromX) {
        int side = (int) Math.ceil(Math.sqrt(count));
        return IntStream.range(0, count)
                .mapToObj(i -> walker(i)
                        .at(fromX + 10.0 * (i % side), 0, 10 * Math.floor((double) i / side))
                        .withComponent("Particles", Table.EMPTY)
                        .withComponent("Sound", Table.of("file", BuiltinAssets.PREFIX + "sounds.fire", "loop", true)))
                .toList();
    }

    private static EntityRecord walker(int number) {
        return EntityRecord.named("person")
                .withModel(PERSON)
                .withComponent("Animator", Table.of("clip", "walk", "time", phase(number)));
    }

    private static double phase(int number) {
        return (number % 17) / 17.0;
    }

    private static Vicinity livingWorld() {
        Vicinity world = VicinityWay.emptyWorld();
        Living.of(world);
        return world;
    }
}
