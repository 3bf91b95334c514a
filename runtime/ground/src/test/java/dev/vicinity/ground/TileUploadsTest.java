package dev.vicinity.ground;

import static org.assertj.core.api.Assertions.assertThat;

import com.jme3.renderer.Camera;
import com.jme3.renderer.RenderManager;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.VertexBuffer;
import com.jme3.system.NanoTimer;
import com.jme3.system.NullRenderer;
import dev.vicinity.option.Settings;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Tiles reach the graphics card within the upload budget, under a renderer that can only be sent whole buffers. */
class TileUploadsTest {
    private static final int BUDGET = 400_000;

    private final Site site = new Site();
    private long sent;

    private final RenderManager manager = new RenderManager(new NullRenderer() {
        @Override
        public void updateBufferData(VertexBuffer buffer) {
            sent += (long) buffer.getData().limit() * buffer.getFormat().getComponentSize();
            buffer.clearUpdateNeeded();
        }
    });

    @BeforeEach
    void layTheLand() {
        manager.setTimer(new NanoTimer());
        manager.setCamera(new Camera(1, 1), false);
        site.streaming.configure(new Settings().uploadBytes(BUDGET));
        site.land(0, 0, 0, "budgetMs", 0);
        site.source(0, 0);
    }

    @AfterEach
    void close() {
        site.close();
    }

    @Test
    void noTileIsShownBeforeItIsSentAndInTheEndAllAre() {
        int frames = 0;
        do {
            assertThat(frame()).isLessThanOrEqualTo(BUDGET);
            assertThat(shown()).flatExtracting(Mesh::getBufferList).noneMatch(VertexBuffer::isUpdateNeeded);
        } while (site.terrain.stats().pending() > 0 && ++frames < 1000);
        int inTheEnd = shown().size();
        assertThat(frames).isBetween(10, 999);

        site.streaming.flush();
        assertThat(shown()).hasSize(inTheEnd).isNotEmpty();
    }

    @Test
    void aFlushWaitsForNoUpload() {
        frame();
        frame();
        site.streaming.flush();
        assertThat(site.terrain.stats().pending()).isZero();
        assertThat(shown()).flatExtracting(Mesh::getBufferList).anyMatch(VertexBuffer::isUpdateNeeded);
    }

    private long frame() {
        sent = 0;
        site.world.update(0.01);
        site.build(1000);
        site.world.sceneRoot().runControlRender(manager, null);
        return sent;
    }

    private List<Mesh> shown() {
        List<Mesh> meshes = new ArrayList<>();
        site.world.sceneRoot().depthFirstTraversal(each -> {
            if (each instanceof Geometry tile) {
                meshes.add(tile.getMesh());
            }
        });
        return meshes;
    }
}
