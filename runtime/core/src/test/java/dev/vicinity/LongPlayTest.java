package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;

import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.Spatial;
import com.jme3.scene.shape.Box;
import dev.vicinity.internal.stream.cell.GridSize;
import dev.vicinity.option.ProxyOptions;
import dev.vicinity.option.Settings;
import dev.vicinity.option.Store;
import dev.vicinity.record.EntityRecord;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Playing on in an open world: nothing piles up, and nothing older comes back. */
@Tag("slow")
class LongPlayTest {
    private static final int CELLS = 96;
    private static final long MEGABYTE = 1 << 20;

    private record Use(long heap, long direct, int nodes, int cells) {}

    @TempDir
    private Path folder;

    @AutoClose
    private final Rig rig = new Rig();

    private final Streaming streaming = rig.streaming;

    private void bakeAndOpen() {
        streaming.bake(folder.resolve("plain.world"));
        streaming.clear();
        streaming.configure(new Settings().store(Store.VFS));
        streaming.open(folder.resolve("plain.world"));
    }

    @Test
    void twoHundredLapsLevelOff() throws InterruptedException {
        streaming.add(Plain.rocks(CELLS, 10));
        streaming.deriveProxies(new ProxyOptions());
        bakeAndOpen();
        StreamingPoint source = rig.source(0, 0);
        streaming.flush();
        Use early = null;
        for (int lap = 1; lap <= 200; lap++) {
            rig.entities.find("rock 0").setAttribute("lap", lap);
            for (int cell = CELLS - 8; cell >= 0; cell -= 8) {
                rig.visit(source, cell * Plain.CELL, 0);
            }
            early = lap == 20 ? measure() : early;
        }
        Use late = measure();
        assertThat(rig.entities.find("rock 0").attribute("lap")).isEqualTo(200.0);
        // 100,000 entities have come and gone in between, so this is 10 bytes for each.
        assertThat(late.heap()).isLessThan(early.heap() + MEGABYTE);
        assertThat(late.direct()).isLessThan(early.direct() + MEGABYTE / 4);
        assertThat(late.nodes()).isEqualTo(early.nodes());
        assertThat(late.cells()).isEqualTo(early.cells()).isBetween(1, CELLS / 2);
    }

    @Test
    void aModelIsLoadedByTheWorkerAndLetGoWithTheLastCellThatUsesIt() throws InterruptedException {
        List<WeakReference<Object>> loaded = new ArrayList<>();
        rig.world.setResolver(new AssetResolver() {
            @Override
            public Spatial model(String name) {
                Mesh mesh = new Box(1, 1, 1);
                loaded.add(new WeakReference<>(mesh.getBuffer(com.jme3.scene.VertexBuffer.Type.Position)));
                return new Geometry(name, mesh);
            }
        });
        EntityRecord statue = EntityRecord.named("statue").withModel("statue");
        streaming.add(List.of(statue, statue.at(200, 0, 0)));
        bakeAndOpen();
        StreamingPoint source = rig.source(100, 0);
        while (rig.count("statue") < 2 && rig.world.time() < 100) {
            int before = loaded.size();
            rig.world.update(1);
            assertThat(loaded).hasSize(before);
            rig.worker.run(100);
        }
        rig.visit(source, 300, 0);
        collectGarbage();
        assertThat(rig.count("statue")).isOne();
        assertThat(loaded).singleElement().matches(model -> !model.refersTo(null));

        rig.visit(source, 5000, 0);
        rig.world.step(1);
        collectGarbage();
        assertThat(loaded).singleElement().matches(model -> model.refersTo(null));
    }

    @Test
    void neitherAReadNorASaveOvertakesASlowWrite() {
        streaming.add(Plain.rocks(1, 1));
        bakeAndOpen();
        StreamingPoint source = rig.source(0, 0);
        streaming.flush();
        Entity rock = rig.entities.find("rock 0");
        for (String name : List.of("read", "saved")) {
            rock.setName(name);
            int writes = rig.disk.writes;
            source.setPosition(new Vector3d(200 + Plain.CELL, 0, 0));
            rig.world.update(1);
            assertThat(rock.exists()).isFalse();
            source.setPosition(new Vector3d());
            rig.world.update(1);
            assertThat(rig.disk.writes).as("the write is still under way").isEqualTo(writes);
            if (name.equals("saved")) {
                streaming.save(folder.resolve("slot.save"));
                streaming.restore(folder.resolve("slot.save"));
            }
            streaming.flush();
            assertThat(rock.name()).isEqualTo(name);
        }
    }

    private Use measure() throws InterruptedException {
        rig.world.step(1);
        collectGarbage();
        int[] nodes = {0};
        rig.world.sceneRoot().depthFirstTraversal(spatial -> nodes[0]++);
        return new Use(
                ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed(),
                ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
                        .mapToLong(BufferPoolMXBean::getMemoryUsed)
                        .sum(),
                nodes[0],
                GridSize.of(streaming.kernel.manifest));
    }

    /** Direct buffers are freed by another thread, after a collection. */
    private static void collectGarbage() throws InterruptedException {
        for (int i = 0; i < 3; i++) {
            System.gc();
            Thread.sleep(30);
        }
    }
}
