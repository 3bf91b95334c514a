package dev.vicinity.scenes;

import static org.assertj.core.api.Assertions.assertThat;

import com.jme3.bullet.BulletAppState;
import com.jme3.math.Ray;
import com.jme3.math.Vector3f;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import dev.vicinity.Vicinity;
import dev.vicinity.VicinityState;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import org.joml.Vector3d;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

@EnabledIfEnvironmentVariable(
        named = "DISPLAY",
        matches = ".+",
        disabledReason = "there is no X display for a window; run the tests under xvfb-run")
@Timeout(value = 5, unit = TimeUnit.MINUTES)
@Tag("slow")
class IslandsGameTest {
    private final IslandsGame game = new IslandsGame();

    @BeforeEach
    void open() {
        game.start();
    }

    @AfterEach
    void close() {
        game.stop(true);
    }

    @Test
    void theIslandsLeaveWithTheirBodiesAndACrateThatReturnsCanBePicked() throws Exception {
        assertThat(flyTo(50_000)).as("only the sea bed").isOne();
        assertThat(flyTo(0)).isEqualTo(inFrame(() -> 1 + 5 * count("island"))).isGreaterThan(1);
        assertThat(inFrame(() -> {
                    Spatial crate = ((Node) world().entities().find("island").spatial()).getChild("crate");
                    return game.push(new Ray(crate.getWorldTranslation().add(0, 9, 0), new Vector3f(0, -1, 0)));
                }))
                .isTrue();
        assertThat(inFrame(() -> world().errorCount())).isZero();
        assertThat(inFrame(() -> game.getViewPort().getScenes())).containsExactly(game.getRootNode());
    }

    /** Returns how many bodies there are then. */
    private int flyTo(double x) throws Exception {
        return inFrame(() -> {
            game.getCamera().setLocation(world().origin().toScene(new Vector3d(x, 11, 42)));
            world().streaming().flush();
            return game.getStateManager()
                    .getState(BulletAppState.class)
                    .getPhysicsSpace()
                    .countRigidBodies();
        });
    }

    private int count(String name) {
        return world().entities().findAll(name).size();
    }

    private Vicinity world() {
        return game.getStateManager().getState(VicinityState.class).world();
    }

    private <T> T inFrame(Callable<T> work) throws Exception {
        return game.enqueue(work).get(2, TimeUnit.MINUTES);
    }
}
