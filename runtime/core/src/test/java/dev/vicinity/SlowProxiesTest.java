package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;

import com.jme3.material.Material;
import com.jme3.material.Materials;
import com.jme3.scene.Geometry;
import com.jme3.scene.Spatial;
import com.jme3.scene.shape.Sphere;
import dev.vicinity.option.ProxyOptions;
import dev.vicinity.option.Radii;
import dev.vicinity.option.Settings;
import dev.vicinity.record.EntityRecord;
import java.nio.file.Path;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Proxies that frames ask for, with real threads, of models that load only when the test lets them. */
@Timeout(60)
class SlowProxiesTest {
    private static final int MODELS = 6;

    private final CompletableFuture<Boolean> gate = new CompletableFuture<>();
    private final Queue<String> loaders = new ConcurrentLinkedQueue<>();

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"CELL, 1, 400, false", "MERGED, 1, 400, false", "MERGED, 3, 2048, false", "MERGED, 3, 2048, true"})
    void theCellUnderfootLandsWhileAProxyWaitsForItsModels(
            ProxyOptions.Granularity granularity, int levels, double away, boolean fromAFile)
            throws InterruptedException {
        ProxyOptions options = new ProxyOptions()
                .granularity(granularity)
                .bounds(ProxyOptions.Bounds.MESH)
                .levels(levels);
        List<String> drawn;
        try (Vicinity world = world(options, away, fromAFile)) {
            try {
                world.streaming().addSource(new Vector3d(), Radii.NONE);
                runUntil(world, () -> !loaders.isEmpty());
                world.streaming().addSource(new Vector3d(-9000, 0, 0), Radii.NONE);
                runUntil(world, () -> world.entities().find("rock") != null);
            } finally {
                gate.complete(true);
            }
            runUntil(world, () -> world.streaming().stats().pending() == 0);
            assertThat(loaders).hasSize(MODELS).doesNotContain("vicinity-worker");
            drawn = drawn(world);
        }

        try (Vicinity world = world(options, away, fromAFile)) {
            world.streaming().addSource(new Vector3d(), Radii.NONE);
            world.streaming().addSource(new Vector3d(-9000, 0, 0), Radii.NONE);
            world.streaming().flush();
            assertThat(drawn).hasSizeGreaterThan(1).isEqualTo(drawn(world));
        }
    }

    private Vicinity world(ProxyOptions options, double away, boolean fromAFile) {
        Vicinity world = new Vicinity(Rig.ASSETS);
        Streaming streaming = world.streaming();
        streaming.configure(new Settings().cellSize(32));
        streaming.deriveProxies(options);
        streaming.add(IntStream.range(0, MODELS)
                .mapToObj(
                        i -> EntityRecord.named("dome").at(away + 32 * i, 0, 10).withModel("dome" + i))
                .toList());
        streaming.add(List.of(Rig.rock("rock", -9000, 0)));
        if (fromAFile) {
            // With no models to be had, the file stores no proxies of them.
            streaming.bake(folder.resolve("domes.world"));
            streaming.clear();
            streaming.open(folder.resolve("domes.world"));
        }
        world.setResolver(new AssetResolver() {
            @Override
            public Spatial model(String name) {
                if (!name.startsWith("dome")) {
                    return null;
                }
                loaders.add(Thread.currentThread().getName());
                gate.join();
                Geometry dome = new Geometry(name, new Sphere(24, 24, 9));
                dome.setMaterial(new Material(Rig.ASSETS, Materials.UNSHADED));
                return dome;
            }
        });
        return world;
    }

    private static void runUntil(Vicinity world, BooleanSupplier done) throws InterruptedException {
        do {
            world.update(0.01);
            Thread.sleep(1);
        } while (!done.getAsBoolean());
    }

    private static List<String> drawn(Vicinity world) {
        world.sceneRoot().updateGeometricState();
        return Drawn.geometries(world).stream()
                .map(each -> each.getTriangleCount() + " in " + each.getWorldBound())
                .sorted()
                .toList();
    }
}
