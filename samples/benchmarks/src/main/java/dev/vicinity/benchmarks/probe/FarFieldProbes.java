package dev.vicinity.benchmarks.probe;

import static java.util.Objects.requireNonNull;

import com.jme3.asset.AssetManager;
import com.jme3.asset.DesktopAssetManager;
import com.jme3.math.Quaternion;
import com.jme3.renderer.Camera;
import com.jme3.scene.Geometry;
import dev.vicinity.Entity;
import dev.vicinity.Vicinity;
import dev.vicinity.WorldFile;
import dev.vicinity.benchmarks.content.Land;
import dev.vicinity.benchmarks.meter.Figures;
import dev.vicinity.builtin.BuiltinAssets;
import dev.vicinity.ground.Ground;
import dev.vicinity.lua.LevelOptions;
import dev.vicinity.lua.LuaLevel;
import dev.vicinity.option.GeneratorOptions;
import dev.vicinity.option.ProxyOptions;
import dev.vicinity.option.Radii;
import dev.vicinity.option.Settings;
import dev.vicinity.record.EntityRecord;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.joml.Quaterniond;
import org.joml.Vector3d;

/** Counts what a far field of merged proxies gives the renderer. */
public final class FarFieldProbes {
    public static final int LEVELS = 4;
    public static final int PROXY_RADIUS = 400;

    /** At any scale, since the last level adds nothing to a forest that ends before it. */
    public static final int CELLS = 10_000;

    private static final int TREES_PER_CELL = 8;

    /** Between the views of the valley, whose tour takes 126 s. */
    private static final double SECONDS_APART = 10.5;

    private static final int MOST_VIEWS = 12;

    private FarFieldProbes() {}

    static Figures levels(Job job) {
        Figures figures = new Figures();
        double half = job.land().halfWidth();
        int trees = Math.max(1, TREES_PER_CELL * job.scale().medium() / CELLS);
        try (Vicinity world = new Vicinity(new DesktopAssetManager(true))) {
            world.streaming().configure(new Settings().proxyRadius(PROXY_RADIUS));
            world.streaming()
                    .generate(
                            "forest",
                            plot -> Stream.generate(() -> tree(
                                            plot.minX()
                                                    + Land.CELL_SIZE
                                                            * plot.random().getAsDouble(),
                                            plot.minZ()
                                                    + Land.CELL_SIZE
                                                            * plot.random().getAsDouble()))
                                    .limit(trees)
                                    .toList(),
                            new GeneratorOptions().area(-half, -half, half, half));
            for (int levels = 1; levels <= LEVELS; levels++) {
                world.streaming()
                        .deriveProxies(new ProxyOptions()
                                .granularity(ProxyOptions.Granularity.MERGED)
                                .levels(levels));
                if (levels == 1) {
                    world.streaming().addSource(new Vector3d(20, 0, 20), Radii.NONE);
                }
                world.streaming().flush();
                figures.put("draws" + levels, geometries(world).size());
            }
        }
        return figures;
    }

    static Figures valley(Job job) throws IOException {
        Path script = Path.of(URI.create(requireNonNull(FarFieldProbes.class.getResource("samples/valley.lua"))
                .toString()));
        AssetManager assets = new DesktopAssetManager(true);
        Camera camera = new Camera(1280, 720);
        camera.setFrustumPerspective(55, 16 / 9f, 0.5f, 50_000);
        long inView = 0;
        long allRound = 0;
        try (Vicinity world = new Vicinity(assets);
                LuaLevel level = new LuaLevel(world, new LevelOptions(requireNonNull(script.getParent())))) {
            Entity player = world.entities().spawn("Player");
            Ground.of(world).terrain().setDrawn(false);
            level.run(script, Duration.ZERO);
            for (int view = 0; view < Math.min(MOST_VIEWS, job.scale().laps()); view++) {
                // In strides, so that what is held in the bands behind the player counts.
                for (int stride = 0; stride < 10; stride++) {
                    world.step(SECONDS_APART / 10);
                    world.streaming().flush();
                }
                Quaterniond turn = player.rotation();
                camera.setFrame(
                        world.origin().toScene(player.position()),
                        new Quaternion((float) turn.x, (float) turn.y, (float) turn.z, (float) turn.w));
                List<Geometry> all = geometries(world);
                allRound = Math.max(allRound, DrawProbe.triangles(all));
                inView = Math.max(
                        inView,
                        DrawProbe.triangles(all.stream()
                                .filter(each -> DrawProbe.sees(camera, each.getWorldBound()))
                                .toList()));
            }
            return new Figures()
                    .put("inView", (double) inView)
                    .put("allRound", (double) allRound)
                    .put("content", (double)
                            contentTriangles(world, assets, job.folder().resolve("valley.world")));
        }
    }

    private static EntityRecord tree(double x, double z) {
        return EntityRecord.named("tree").at(x, 6, z).scaled(6, 12, 6).withModel(BuiltinAssets.PREFIX + "meshes.tree");
    }

    /** A world file counts the uses of each model. */
    private static long contentTriangles(Vicinity world, AssetManager assets, Path path) throws IOException {
        world.streaming().bake(path);
        BuiltinAssets models = new BuiltinAssets(assets);
        try (WorldFile file = new WorldFile(path)) {
            return file.info().assets().stream()
                    .mapToLong(asset -> asset.uses()
                            * requireNonNull(models.model(asset.name())).getTriangleCount())
                    .sum();
        } finally {
            Files.delete(path);
        }
    }

    private static List<Geometry> geometries(Vicinity world) {
        List<Geometry> found = new ArrayList<>();
        world.sceneRoot().updateGeometricState();
        world.sceneRoot().depthFirstTraversal(spatial -> {
            if (spatial instanceof Geometry geometry) {
                found.add(geometry);
            }
        });
        return found;
    }
}
