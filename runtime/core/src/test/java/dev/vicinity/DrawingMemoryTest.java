package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;

import com.jme3.anim.AnimComposer;
import com.jme3.asset.AssetManager;
import com.jme3.asset.DesktopAssetManager;
import com.jme3.asset.plugins.FileLocator;
import com.jme3.light.AmbientLight;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.Node;
import com.jme3.scene.VertexBuffer;
import com.jme3.scene.instancing.InstancedGeometry;
import dev.vicinity.internal.gltf.GltfBuilder;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lwjgl.opengl.GL15;

/** What drawing makes for itself is freed when it is done with, and not by the collector. */
@Tag("window")
class DrawingMemoryTest {
    @TempDir
    private Path folder;

    @AutoClose
    private Rig rig;

    @BeforeEach
    void openFolder() {
        AssetManager assets = new DesktopAssetManager(true);
        assets.registerLocator(folder.toString(), FileLocator.class);
        rig = new Rig(assets);
    }

    @Test
    void instanceBuffersThatAreOutgrownOrDroppedAreFreedOnTheCardToo() {
        try (Screen screen = Screen.dark(rig.world)) {
            rig.entities.spawn(Rig.rock("stays", 1, -9));
            screen.shoot();
            List<Integer> onTheCard = buffersOnTheCard();
            long direct = directBytes();
            // Held, so that only freeing them on purpose can pass.
            List<Object> held = new ArrayList<>();
            List<Entity> crowd = new ArrayList<>();
            for (int i = 1; i <= 3000; i++) {
                crowd.add(rig.entities.spawn(EntityRecord.named("")
                        .at(-1, 0, -9)
                        .scaled(0.01, 0.01, 0.01)
                        .withComponent("Model", Table.of("model", Rig.ROCK, "color", "#ff0000"))));
                if (i % 500 == 0) {
                    screen.draw();
                    for (Geometry each : Drawn.geometries(rig.world)) {
                        for (VertexBuffer buffer : ((InstancedGeometry) each).getAllInstanceData()) {
                            held.addAll(List.of(buffer, buffer.getData()));
                        }
                    }
                }
            }
            assertThat(buffersOnTheCard())
                    .filteredOn(name -> !onTheCard.contains(name))
                    .hasSizeLessThanOrEqualTo(2);
            crowd.forEach(Entity::destroy);
            screen.draw();
            assertThat(buffersOnTheCard()).isSubsetOf(onTheCard);
            assertThat(directBytes()).as("with %d held", held.size()).isLessThan(direct + 10_000);
        }
    }

    @Test
    void sparesHoldNothingOnTheCardAndServeAgain() {
        try (Screen screen = Screen.dark(rig.world)) {
            EntityRecord rock = Rig.rock("", 1, -9);
            rig.entities.spawn(rock);
            screen.root().addLight(new AmbientLight());
            screen.shoot();
            List<Integer> onTheCard = buffersOnTheCard();
            Picture first = null;
            for (int round = 0; round < 3; round++) {
                List<Entity> row = IntStream.rangeClosed(1, 9)
                        .mapToObj(i ->
                                rig.entities.spawn(rock.at(-8 * i, 0, -70 * i).scaled(9, 9, 9)))
                        .toList();
                Picture picture = screen.shoot();
                first = round == 0 ? picture : first;
                assertThat(picture.differences(first, 0)).isZero();
                row.forEach(Entity::destroy);
                assertThat(screen.shoot().differences(first, 0)).isPositive();
                assertThat(buffersOnTheCard()).isSubsetOf(onTheCard);
            }
        }
    }

    @Test
    void aCopyFreesWhatItClonedAndLeavesTheModelAndTheGamesNodesAlone() {
        skinnedAndMorphed().write(folder.resolve("face.glb"));
        EntityRecord face = EntityRecord.named("face").withModel("face.glb");
        Entity first = rig.entities.spawn(face);
        rig.world.sceneRoot().depthFirstTraversal(each -> {
            if (each.getControl(AnimComposer.class) != null) {
                each.getControl(AnimComposer.class).setCurrentAction("smile");
            }
        });
        rig.world.step(0.5);
        Mesh played = Drawn.geometries(rig.world).get(0).getMesh();
        Entity second = rig.entities.spawn(face);
        Mesh kept = ((Node) second.spatial())
                .descendantMatches(Geometry.class)
                .get(0)
                .getMesh();

        first.destroy();
        second.destroy();
        assertThat(played.getBufferList())
                .filteredOn(
                        buffer -> buffer.getData() != null && buffer.getData().capacity() == 0)
                .map(VertexBuffer::getBufferType)
                .contains(VertexBuffer.Type.Position, VertexBuffer.Type.BindPosePosition);
        rig.entities.spawn(face);
        for (Mesh whole : List.of(kept, Drawn.geometries(rig.world).get(0).getMesh())) {
            assertThat(whole.getFloatBuffer(VertexBuffer.Type.Position).get(3)).isEqualTo(1);
            assertThat(whole.getFloatBuffer(VertexBuffer.Type.BindPosePosition).get(3))
                    .isEqualTo(1);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aLargeCellsInstancesAreInPlaceAfterAJumpAndFreedWhetherOrNotTheyWereDrawn(boolean drawn) {
        // The white tints that all batches share grow with the largest, and stay.
        Entity first = rig.entities.spawn(
                Rig.rock("first", 1, -9).withChildren(Collections.nCopies(6000, Rig.rock("", 0, 0))));
        Drawn.positions(rig.world);
        first.children().forEach(Entity::destroy);
        Drawn.positions(rig.world);
        collectDirectGarbage();
        rig.streaming.add(IntStream.range(0, 6000)
                .mapToObj(i -> Rig.rock("", 1 + i / 128.0, 3))
                .toList());
        long direct = directBytes();
        StreamingPoint source = rig.source(0, 0);
        rig.streaming.flush();
        assertThat(directBytes()).isGreaterThanOrEqualTo(direct + 6000 * 60);

        rig.world.origin().moveTo(new Vector3d(-512, 0, 0));
        if (drawn) {
            assertThat(Drawn.positions(rig.world).stream()
                            .filter(at -> at.z == 3)
                            .map(at -> at.x))
                    .containsExactlyElementsOf(IntStream.range(0, 6000)
                            .mapToObj(i -> 513 + i / 128f)
                            .toList());
        }
        source.remove();
        rig.streaming.flush();
        assertThat(directBytes()).isLessThan(direct + 10_000);
    }

    private static GltfBuilder skinnedAndMorphed() {
        GltfBuilder file = new GltfBuilder();
        int mesh = file.mesh(
                "{attributes: {POSITION: %d, JOINTS_0: %d, WEIGHTS_0: %d}, targets: [{POSITION: %d}]}",
                file.floats("VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0),
                file.accessor(GltfBuilder.UNSIGNED_BYTE, "VEC4", new double[12]),
                file.floats("VEC4", 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0),
                file.floats("VEC3", 0, 0, 0, 1, 0, 0, 0, 0, 0));
        int skin = file.add("skins", "{joints: [%d]}", file.add("nodes", "{}"));
        file.add(
                "animations",
                "{name: 'smile', channels: [{sampler: 0, target: {node: %d, path: 'weights'}}], samplers: [{input: %d, output: %d}]}",
                file.add("nodes", "{mesh: %d, skin: %d}", mesh, skin),
                file.floats("SCALAR", 0, 1),
                file.floats("SCALAR", 0, 1));
        return file;
    }

    /** By name, since what other tests left may be collected at any time. */
    private static List<Integer> buffersOnTheCard() {
        return IntStream.rangeClosed(1, 50_000).filter(GL15::glIsBuffer).boxed().toList();
    }

    /** What earlier tests have left would otherwise be freed between two readings. */
    private static void collectDirectGarbage() {
        long before;
        do {
            before = directBytes();
            System.gc();
            LockSupport.parkNanos(50_000_000);
        } while (directBytes() != before);
    }

    private static long directBytes() {
        return ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
                .filter(pool -> pool.getName().equals("direct"))
                .mapToLong(BufferPoolMXBean::getMemoryUsed)
                .sum();
    }
}
