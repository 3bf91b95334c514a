package dev.vicinity.benchmarks.crowd;

import com.jme3.light.DirectionalLight;
import com.jme3.material.TechniqueDef;
import com.jme3.renderer.Camera;
import com.jme3.renderer.RenderManager;
import com.jme3.scene.Mesh;
import com.jme3.scene.VertexBuffer;
import com.jme3.system.NanoTimer;
import com.jme3.system.NullRenderer;
import dev.vicinity.Entity;
import dev.vicinity.Vicinity;
import dev.vicinity.benchmarks.content.Prop;
import dev.vicinity.benchmarks.meter.Figures;
import dev.vicinity.benchmarks.meter.Meters;
import dev.vicinity.benchmarks.meter.Scale;
import dev.vicinity.benchmarks.way.Stopwatch;
import dev.vicinity.benchmarks.way.VicinityWay;
import dev.vicinity.benchmarks.way.Way;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.joml.Vector3d;

/** A town with a lamp at each house, of which one world has only those in the middle, and a camera that circles there. */
public final class LightsProbe implements AutoCloseable {
    private static final int FEW = 8;
    private static final double SPACING = 15;
    private static final double LAP_RADIUS = 10;
    private static final int FRAMES_PER_LAP = 300;

    /** As in the command's window. */
    private static final int LIGHTS_PER_PASS = 6;

    private final Vicinity world = VicinityWay.emptyWorld();
    private final Camera lens = new Camera(1280, 720);
    private final RenderManager manager;
    private final Entity camera;
    private long draws;

    private LightsProbe(int houses, int lamps) {
        int half = (int) Math.ceil(Math.sqrt(houses) / 2);
        List<Vector3d> places = new ArrayList<>();
        for (int x = -half; x < half; x++) {
            for (int z = -half; z < half; z++) {
                places.add(new Vector3d(x + 0.5, 0, z + 0.5).mul(SPACING));
            }
        }
        places.sort(Comparator.comparingDouble(Vector3d::lengthSquared));
        for (int i = 0; i < houses; i++) {
            Vector3d at = places.get(i);
            world.entities().spawn(EntityRecord.named("house").at(at.x, 0, at.z).withModel(Prop.modelName(i % 3)));
            if (i < lamps) {
                world.entities()
                        .spawn(EntityRecord.named("lamp").at(at.x + 2, 3, at.z).withComponent("Light", Table.EMPTY));
            }
        }
        camera = world.entities().spawn(EntityRecord.named("camera").withComponent("Camera", Table.EMPTY));
        world.sceneRoot().addLight(new DirectionalLight());
        manager = new RenderManager(new NullRenderer() {
            @Override
            public void renderMesh(Mesh mesh, int lod, int count, VertexBuffer[] instanceData) {
                draws++;
            }
        });
        manager.setTimer(new NanoTimer());
        manager.setPreferredLightMode(TechniqueDef.LightMode.SinglePass);
        manager.setSinglePassLightBatchSize(LIGHTS_PER_PASS);
        manager.createMainView("town", lens).attachScene(world.sceneRoot());
    }

    /** Both worlds by turns. */
    public static Figures lights(Scale scale) {
        int lamps = scale.small();
        try (LightsProbe few = new LightsProbe(lamps, FEW);
                LightsProbe many = new LightsProbe(lamps, lamps)) {
            return Figures.median(Meters.shortRounds(
                    scale, () -> many.lap(few.lap(new Figures().put("lamps", lamps), "few"), "many")));
        }
    }

    @Override
    public void close() {
        world.close();
    }

    private Figures lap(Figures into, String name) {
        draws = 0;
        long began = Stopwatch.threadNanos();
        for (int frame = 0; frame < FRAMES_PER_LAP; frame++) {
            double angle = 2 * Math.PI * frame / FRAMES_PER_LAP;
            camera.setPosition(LAP_RADIUS * Math.cos(angle), 2, LAP_RADIUS * Math.sin(angle));
            camera.setRotation(Transform.eulerDegrees(0, -Math.toDegrees(angle), 0));
            world.update(Way.FRAME_SECONDS);
            world.aim(lens);
            // The whole of render returns at once for a NullRenderer.
            manager.renderViewPort(manager.getMainViews().get(0), (float) Way.FRAME_SECONDS);
        }
        return into.put(name, (double) (Stopwatch.threadNanos() - began) / FRAMES_PER_LAP)
                .put(name + "Draws", (double) draws / FRAMES_PER_LAP);
    }
}
