package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;

import com.jme3.math.Vector3f;
import com.jme3.renderer.Camera;
import com.jme3.scene.Spatial;
import com.sun.management.ThreadMXBean;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.lang.management.ManagementFactory;
import org.joml.Vector3d;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What culling costs, and what it does to the scene graph. */
class CullingTest {
    private final Rig rig = new Rig();

    @AfterEach
    void close() {
        rig.close();
    }

    @Test
    void aStillViewTestsNothingAndAllocatesNothing() {
        Entity eye = camera();
        eye.setParent(rig.entities.spawn("tripod"));
        field(100);
        rig.world.step(0);
        Runnable frame = () -> {
            rig.world.kernel.culler.decide();
            rig.world.kernel.culler.beforeDrawing();
        };
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();
        long tested = tested(() -> {
            for (int i = 0; i < 10_000; i++) {
                frame.run();
            }
        });
        assertThat(tested).isZero();
        assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(80_000);
    }

    @Test
    void theWorkFollowsWhatChangesAndNotHowManyThereAre() {
        Entity eye = camera();
        Entity walker = cullable(0, 30);
        field(200);
        rig.world.step(0);
        assertThat(tested(() -> {
                    eye.setPosition(1, 0, 0);
                    rig.world.step(0);
                }))
                .isBetween(1L, 600L);
        assertThat(tested(() -> {
                    walker.setPosition(0, 0, -30);
                    rig.world.step(0);
                }))
                .isBetween(1L, 40L);
        assertThat(walker.isVisible()).isFalse();
    }

    @Test
    void whatAnUpdateTurnsTheViewToIsDrawnInThatFrame() {
        Entity eye = camera();
        Entity rock = cullable(0, -50);
        rig.world.step(0);
        assertThat(Drawn.count(rig.world)).isZero();
        Runnable cancel = rig.world.onUpdate(dt -> eye.setPosition(0, 0, -100));
        rig.world.step(0);
        assertThat(Drawn.count(rig.world)).isOne();

        cancel.run();
        eye.setPosition(0, 0, 0);
        rig.world.step(0);
        assertThat(Drawn.count(rig.world)).isZero();
        assertThat(rock.isVisible()).isFalse();
    }

    @Test
    void theCameraThatWasAimedHasTheViewWhenNoComponentDoes() {
        Entity rock = cullable(0, -50);
        Camera camera = new Camera(640, 480);
        camera.setFrustumPerspective(45, 4f / 3, 1, 1000);
        camera.lookAtDirection(Vector3f.UNIT_Z, Vector3f.UNIT_Y);
        rig.world.aim(camera);
        rig.world.step(0);
        assertThat(rock.isVisible()).isFalse();
        camera.lookAtDirection(Vector3f.UNIT_Z.negate(), Vector3f.UNIT_Y);
        rig.world.step(0);
        assertThat(rock.isVisible()).isTrue();
        rig.world.origin().moveTo(new Vector3d(0, 0, -256));
        rig.world.step(0);
        assertThat(rock.isVisible()).isFalse();
    }

    @Test
    void theNodeOfACulledEntityStillMovesIt() {
        camera();
        rig.world.origin().moveTo(new Vector3d(256, 0, 0));
        Entity rock = cullable(0, -50);
        Spatial node = rock.spatial();
        rig.world.step(0);
        assertThat(Drawn.count(rig.world)).isZero();
        rock.setPosition(3, 0, -60);
        node.move(0, 0, 100);
        rig.world.step(0);
        assertThat(rock.position()).isEqualTo(new Vector3d(3, 0, 40));
        assertThat(Drawn.positions(rig.world)).containsExactly(new Vector3f(-253, 0, 40));
    }

    @Test
    void whatLeavesACulledParentInAnUpdateIsDrawnInThatFrameWithItsNewChildren() {
        camera();
        Entity cart = cullable(0, -50);
        Entity rider = rig.entities.spawn(Rig.rock("rider", 0, 0), cart, false);
        Entity bag = rig.entities.spawn(Rig.rock("bag", 0, -50));
        rig.world.step(0);
        assertThat(Drawn.count(rig.world)).isOne();
        rig.world.onUpdate(dt -> {
            rider.setParent(null);
            bag.setParent(rider);
        });
        rig.world.step(0);
        assertThat(rider.isVisible()).isFalse();
        assertThat(Drawn.count(rig.world)).isEqualTo(2);
    }

    private long tested(Runnable work) {
        long before = rig.world.kernel.culler.boxesTested();
        work.run();
        return rig.world.kernel.culler.boxesTested() - before;
    }

    private Entity camera() {
        Entity eye = rig.entities.spawn(EntityRecord.named("eye"));
        eye.addComponent("Camera", Table.of("far", 200));
        return eye;
    }

    private void field(int side) {
        for (int i = 0; i < side * side; i++) {
            cullable(10 * (i % side) - 5 * side, 10 * (i / side) - 5 * side);
        }
    }

    private Entity cullable(int x, int z) {
        Entity rock = rig.entities.spawn(Rig.rock("rock", x, z));
        rock.addComponent("Cullable", Table.EMPTY);
        return rock;
    }
}
