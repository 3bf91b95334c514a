package dev.vicinity.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.jme3.math.Vector3f;
import com.jme3.scene.Geometry;
import com.jme3.scene.Spatial;
import com.jme3.scene.instancing.InstancedGeometry;
import dev.vicinity.Entity;
import dev.vicinity.benchmarks.content.Land;
import dev.vicinity.benchmarks.content.Mix;
import dev.vicinity.benchmarks.content.Models;
import dev.vicinity.benchmarks.content.Prop;
import dev.vicinity.benchmarks.content.Timer;
import dev.vicinity.benchmarks.meter.Scale;
import dev.vicinity.benchmarks.probe.Job;
import dev.vicinity.benchmarks.way.VicinityWay;
import dev.vicinity.benchmarks.way.Way;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.joml.Vector3d;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SameContentTest {
    private static final double RADIUS = 70;

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource(Mix.class)
    void theThreeWaysHoldTheSameContent(Mix mix) throws Exception {
        Land land = new Land(mix, 64, false);
        ProbeRunner runner = new ProbeRunner(Scale.QUICK, folder, false, null, null);
        runner.measure(Job.Probe.BUILD, Way.Kind.VICINITY, land);
        runner.measure(Job.Probe.BUILD, Way.Kind.J3O, land);
        try (VicinityWay vicinity = new VicinityWay(land, folder, RADIUS);
                Way j3o = Way.Kind.J3O.open(land, folder, RADIUS);
                Way floor = Way.Kind.FLOOR.open(land, folder, RADIUS)) {
            // The second place is a short move, which leaves cells in the band; the third is a teleport to the edge.
            for (Vector3d place : List.of(new Vector3d(5, 0, 9), new Vector3d(45, 0, 9), new Vector3d(-230, 0, 200))) {
                List.of(vicinity, j3o, floor).forEach(way -> way.settle(place));
                List<Entity> entities = vicinity.world().entities().findAll("*");

                assertThat(entities).hasSizeGreaterThan(Land.ROOTS_PER_CELL);
                assertThat(vicinity.geometries().stream()
                                .mapToInt(batch -> ((InstancedGeometry) batch).getNumVisibleInstances())
                                .sum())
                        .isEqualTo(entities.size());
                for (Way way : List.of(j3o, floor)) {
                    assertThat(way.streamedIn()).isEqualTo(vicinity.streamedIn());
                    assertSame(entities, way, way == j3o);
                }
            }
        }
    }

    private static void assertSame(List<Entity> entities, Way way, boolean withAttributes) {
        Map<String, Geometry> byName = way.geometries().stream()
                .collect(Collectors.toMap(geometry -> holder(geometry).getName(), geometry -> geometry));
        assertThat(byName).hasSameSizeAs(entities);
        for (Entity entity : entities) {
            Geometry geometry = byName.get(entity.name());
            Vector3f at = geometry.getWorldTranslation();
            assertThat(entity.worldPosition().distance(at.x, at.y, at.z)).isCloseTo(0, within(1e-3));
            assertThat(entity.component("Model").get("model")).isEqualTo(modelOf(geometry));
            if (withAttributes) {
                Spatial holder = holder(geometry);
                assertThat(entity.attribute("owner")).isEqualTo(holder.getUserData("owner"));
                assertThat(entity.attribute("health"))
                        .isEqualTo(holder.<Integer>getUserData("health").doubleValue());
                assertThat(entity.hasComponent(Timer.TYPE)).isEqualTo(holder.getControl(Timer.class) != null);
            }
        }
    }

    private static Spatial holder(Geometry geometry) {
        return geometry.getName().isEmpty() ? geometry.getParent() : geometry;
    }

    private static String modelOf(Geometry geometry) {
        for (int model = 0; model < Prop.MODELS.size(); model++) {
            Geometry shared = new Geometry("");
            Models.dress(shared, model);
            if (shared.getMesh() == geometry.getMesh()) {
                return Prop.modelName(model);
            }
        }
        return "no shared mesh";
    }
}
