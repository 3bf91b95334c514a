package dev.vicinity.inspector.internal.overlay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.jme3.asset.AssetManager;
import com.jme3.asset.DesktopAssetManager;
import com.jme3.light.LightList;
import com.jme3.material.Material;
import com.jme3.material.Materials;
import com.jme3.math.Vector3f;
import com.jme3.renderer.Camera;
import com.jme3.renderer.RenderManager;
import com.jme3.renderer.Renderer;
import com.jme3.renderer.Statistics;
import com.jme3.renderer.ViewPort;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.Spatial;
import com.jme3.scene.VertexBuffer;
import com.jme3.scene.shape.Quad;
import com.jme3.system.NullRenderer;
import com.jme3.util.BufferUtils;
import dev.vicinity.Vicinity;
import dev.vicinity.inspector.Worlds;
import dev.vicinity.inspector.internal.cost.FrameMeter;
import dev.vicinity.inspector.internal.overlay.SceneOverlay.Part;
import dev.vicinity.option.Filing;
import dev.vicinity.option.ProxyOptions;
import dev.vicinity.option.Radii;
import dev.vicinity.record.EntityRecord;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.DoubleBinaryOperator;
import org.joml.Vector3d;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The overlay and the meter, on a renderer that notes what it is given. */
class SceneOverlayTest {
    private record Drawn(Geometry geometry, Mesh mesh, Material material) {}

    private final Vicinity world = Worlds.meadow("stones");
    private final AssetManager assets = new DesktopAssetManager(true);
    private final Statistics statistics = new Statistics();
    private final Renderer renderer = new NullRenderer() {
        @Override
        public void renderMesh(Mesh mesh, int lod, int count, VertexBuffer[] instances) {
            statistics.onMeshDrawn(mesh, lod, count);
        }

        @Override
        public Statistics getStatistics() {
            return statistics;
        }
    };
    private final List<Drawn> drawn = new ArrayList<>();
    private final RenderManager manager = new RenderManager(renderer) {
        @Override
        public void renderGeometry(Geometry geometry, LightList lights) {
            drawn.add(new Drawn(geometry, geometry.getMesh(), getForcedMaterial()));
            super.renderGeometry(geometry, lights);
        }
    };
    private final Camera camera = new Camera(1280, 720);
    private final ViewPort view = manager.createMainView("game", camera);
    private final ViewPort tool = manager.createPostView("tool", new Camera(1280, 720));
    private final FrameMeter meter = new FrameMeter(renderer, tool);
    private final SceneOverlay overlay = new SceneOverlay(assets, view, meter, true);
    private DoubleBinaryOperator ground = (x, z) -> 40 + 0.25 * x;
    private int heightsAsked;

    @BeforeEach
    void start() {
        camera.setFrustumPerspective(60, 16f / 9, 1, 5000);
        camera.setLocation(new Vector3f(3, 300, -300));
        camera.lookAt(Vector3f.ZERO, Vector3f.UNIT_Y);
        view.attachScene(world.sceneRoot());
        Worlds.source(world, "hero", Radii.of(20, 30));
        world.module(
                Object.class,
                host -> host.entities().relief = (x, z) -> {
                    heightsAsked++;
                    return ground.applyAsDouble(x, z);
                });
    }

    @AfterEach
    void end() {
        world.close();
    }

    @Test
    void bordersAndRingsLieOnTheGroundAndFollowItWhenItIsReshaped() {
        Set<Part> parts = Set.of(Part.BORDERS, Part.RINGS);
        frames(parts, 10);
        assertThat(pointsOfLines())
                .hasSizeGreaterThan(1000)
                .allMatch(this::isOnTheGround)
                .anyMatch(point -> Math.abs(Math.hypot(point.x, point.z) - 20) < 0.01)
                .anyMatch(point -> Math.abs(Math.hypot(point.x, point.z) - 30) < 0.01)
                .filteredOn(point -> point.z < -100)
                .allMatch(point -> Math.abs(Math.IEEEremainder(point.x, 10) * Math.IEEEremainder(point.z, 10)) < 0.01);

        heightsAsked = 0;
        frames(parts, 1);
        assertThat(heightsAsked).isLessThan(3 * Strands.POINTS_AT_REST);
        ground = (x, z) -> x > 15 && x < 35 ? 70 : 40 + 0.25 * x;
        frames(parts, 30);
        assertThat(pointsOfLines()).allMatch(this::isOnTheGround).anyMatch(point -> point.y > 69.9);
    }

    @Test
    void itKeepsToTheWorldWhenTheOriginJumpsAndOverAHole() {
        ground = (x, z) -> Math.abs(x - 1e7 - 13) < 1 ? Double.NaN : 40;
        world.origin().moveTo(new Vector3d(1e7 + 3, 100, 0));
        camera.setLocation(new Vector3f());
        frames(Set.of(Part.BORDERS), 10);
        world.origin().follow(camera);
        world.origin().moveTo(new Vector3d(1e7 + 259, 0, 0));
        frames(Set.of(Part.BORDERS), 1);
        assertThat(pointsOfLines())
                .isNotEmpty()
                .allMatch(point -> Math.abs(point.y - 40) < 0.2 && Math.abs(point.x - 1e7) < 150)
                .allMatch(point -> Math.abs(Math.IEEEremainder(point.x, 10) * Math.IEEEremainder(point.z, 10)) < 0.01);
    }

    @ParameterizedTest
    @CsvSource({"CELL, 1", "MERGED, 3"})
    void proxiesAloneAreTintedByLevelAndTheMeterCountsOnlyTheGame(ProxyOptions.Granularity granularity, int levels) {
        ground = (x, z) -> 0;
        List<EntityRecord> boxes = new ArrayList<>();
        for (int i = 0; i < 70; i++) {
            boxes.add(EntityRecord.named("box").at(5, 0, 10 * i - 195).withModel("@builtin::meshes.cube"));
        }
        world.streaming().add(boxes, new Filing().layer("boxes"));
        ProxyOptions options = new ProxyOptions().layer("boxes").granularity(granularity);
        world.streaming().deriveProxies(levels > 1 ? options.levels(levels) : options);
        world.streaming().flush();
        Geometry widget = new Geometry("widget", new Quad(1, 1));
        widget.setMaterial(new Material(assets, Materials.UNSHADED));
        widget.setCullHint(Spatial.CullHint.Never);
        tool.attachScene(widget);
        widget.updateGeometricState();

        frames(Set.of(), 6);
        FrameMeter.Reading plain = meter.reading();
        int ofTheGame = drawn.size() - 1;
        assertThat(plain.milliseconds()).isCloseTo(250, within(1e-6));
        assertThat(plain.drawCalls()).isEqualTo(ofTheGame).isGreaterThan(1);
        assertThat(plain.triangles()).isGreaterThan(12);

        frames(EnumSet.allOf(Part.class), 6);
        assertThat(meter.reading()).isEqualTo(plain);
        List<Drawn> tinted =
                drawn.stream().filter(each -> each.material != null).toList();
        assertThat(tinted).hasSizeBetween(levels, ofTheGame - 1);
        assertThat(tinted.stream()
                        .map(each -> each.material.getParamValue("Color"))
                        .distinct())
                .hasSize(levels);

        overlay.close();
        assertThat(view.getScenes()).containsExactly(world.sceneRoot());
    }

    private void frames(Set<Part> parts, int count) {
        for (int i = 0; i < count; i++) {
            drawn.clear();
            world.sceneRoot().updateGeometricState();
            overlay.update(world, parts, null);
            meter.beginFrame(0.25);
            manager.renderViewPort(view, 0);
            manager.renderViewPort(tool, 0);
        }
    }

    /** In the world, at the distance from the eye that they stand for. */
    private List<Vector3d> pointsOfLines() {
        List<Vector3d> points = new ArrayList<>();
        for (Drawn each : drawn) {
            if (each.mesh.getMode() == Mesh.Mode.Lines) {
                for (int i = 0; i < each.mesh.getVertexCount(); i++) {
                    Vector3f vertex = new Vector3f();
                    BufferUtils.populateFromBuffer(vertex, each.mesh.getFloatBuffer(VertexBuffer.Type.Position), i);
                    Vector3f fromTheEye =
                            each.geometry.localToWorld(vertex, null).subtract(camera.getLocation());
                    points.add(world.origin()
                            .toWorld(fromTheEye
                                    .divide(each.geometry.getWorldScale().x)
                                    .add(camera.getLocation())));
                }
            }
        }
        return points;
    }

    private boolean isOnTheGround(Vector3d point) {
        return Math.abs(point.y - ground.applyAsDouble(point.x, point.z)) < 0.2;
    }
}
