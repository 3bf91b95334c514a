package dev.vicinity.inspector;

import static com.jme3.input.MouseInput.BUTTON_LEFT;
import static org.assertj.core.api.Assertions.assertThat;

import com.jme3.input.KeyInput;
import com.jme3.math.Quaternion;
import com.jme3.math.Vector3f;
import com.simsilica.lemur.Button;
import com.simsilica.lemur.GuiGlobals;
import com.simsilica.lemur.Slider;
import com.simsilica.lemur.TextField;
import com.sun.management.ThreadMXBean;
import dev.vicinity.Vicinity;
import dev.vicinity.option.Radii;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** How the panel and its game share the devices. */
class InputTest {
    private final Vicinity world = Worlds.meadow("stones");
    private Game game;

    @BeforeEach
    void start() throws Exception {
        Worlds.source(world, "hero", Radii.NONE);
        game = new Game(world);
    }

    @AfterEach
    void end() {
        world.close();
    }

    @Test
    void closedItNeitherStartsLemurNorAllocates() {
        assertThat(GuiGlobals.getInstance()).isNull();
        int views = game.getRenderManager().getPostViews().size();
        game.tap(KeyInput.KEY_F1);
        assertThat(game.texts()).contains("Load radius");
        game.tap(KeyInput.KEY_F1);
        assertThat(game.getRenderManager().getPostViews()).hasSize(views);
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();
        for (int frame = 0; frame < 10_000; frame++) {
            game.panel.update(0.016f);
            game.panel.render(game.getRenderManager());
        }
        assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(10_000);
    }

    @Test
    void nothingDoneToThePanelReachesTheGame() {
        game.open();
        Quaternion facing = game.getCamera().getRotation().clone();
        game.moveTo(game.all(Slider.class).get(0), 0.1);
        game.wheel(1);
        game.button(BUTTON_LEFT, true);
        game.moveTo(300, 300);
        game.wheel(1);
        game.button(BUTTON_LEFT, false);
        game.click(game.all(TextField.class).get(0));
        game.tap(KeyInput.KEY_W);
        game.tap(KeyInput.KEY_ESCAPE);
        assertThat(game.panel.isOpen()).isTrue();
        game.tap(KeyInput.KEY_ESCAPE);
        assertThat(game.panel.isOpen()).isFalse();
        assertThat(game.heard).isEmpty();
        assertThat(game.getCamera().getRotation()).isEqualTo(facing);
        assertThat(world.streaming().config().loadRadius()).isEqualTo(2.5);
    }

    @Test
    void whatTheGameSawPressedItSeesReleased() {
        game.open();
        game.moveTo(300, 300);
        game.button(BUTTON_LEFT, true);
        game.moveTo(game.all(Slider.class).get(0), 0.1);
        game.button(BUTTON_LEFT, false);
        game.key(KeyInput.KEY_W, true);
        game.click(game.all(TextField.class).get(0));
        game.key(KeyInput.KEY_W, false);
        assertThat(game.heard)
                .containsExactly(
                        "press", "release", "key " + KeyInput.KEY_W + " down", "key " + KeyInput.KEY_W + " up");
        assertThat(world.streaming().config().loadRadius()).isEqualTo(120);
    }

    @Test
    void aFlyByCameraLendsItsCursorAndGetsItBack() {
        Quaternion facing = game.getCamera().getRotation().clone();
        assertThat(game.getInputManager().isCursorVisible()).isFalse();
        game.open().moveTo(200, 400);
        assertThat(game.getInputManager().isCursorVisible()).isTrue();
        assertThat(game.getCamera().getRotation()).isEqualTo(facing);
        game.click("×");
        assertThat(game.getInputManager().isCursorVisible()).isFalse();
        game.moveTo(300, 400);
        assertThat(game.getCamera().getRotation()).isNotEqualTo(facing);
    }

    @Test
    void theGamesOwnLemurKeepsItsFocusAndItsClicks() {
        GuiGlobals.initialize(game);
        GuiGlobals own = GuiGlobals.getInstance();
        List<String> clicks = new ArrayList<>();
        Button everywhere = new Button("");
        everywhere.setPreferredSize(new Vector3f(1280, 720, 1));
        everywhere.setLocalTranslation(0, 720, 0);
        everywhere.addClickCommands(source -> clicks.add("game"));
        TextField chat = new TextField("");
        game.getGuiNode().attachChild(everywhere);
        game.getGuiNode().attachChild(chat);
        game.open();
        own.requestFocus(chat);
        game.click(game.all(TextField.class).get(0));
        game.enter("77");
        assertThat(world.streaming().config().loadRadius()).isEqualTo(77);
        assertThat(clicks).isEmpty();
        game.enter("hi");
        assertThat(chat.getText()).isEqualTo("hi");
        game.moveTo(300, 400);
        game.click();
        assertThat(clicks).containsExactly("game");
        assertThat(GuiGlobals.getInstance()).isSameAs(own);
    }

    @Test
    void detachedItLeavesAllInputToTheGame() {
        game.open().getStateManager().detach(game.panel);
        game.frames();
        game.moveTo(1200, 400);
        game.click();
        game.tap(KeyInput.KEY_A);
        assertThat(game.heard).hasSize(4);
        assertThat(game.getRenderManager().getPostView("tuning panel")).isNull();
    }
}
