package dev.vicinity.inspector;

import static com.jme3.input.KeyInput.KEY_ESCAPE;
import static org.assertj.core.api.Assertions.assertThat;

import com.jme3.input.KeyInput;
import com.simsilica.lemur.Slider;
import com.simsilica.lemur.TextField;
import dev.vicinity.TuningFile;
import dev.vicinity.Vicinity;
import dev.vicinity.option.Settings;
import dev.vicinity.option.Tuning;
import dev.vicinity.option.Tuning.Knob;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SaveQuestionTest {
    private static final String QUESTION = "Save 1 change to level.tuning.json?";
    private static final Tuning CHANGE = Tuning.EMPTY.with(Knob.world("proxyRadius"), 300);
    private static final List<String> ESCAPE = List.of("key " + KEY_ESCAPE + " down", "key " + KEY_ESCAPE + " up");

    private final Vicinity world = Worlds.meadow();
    private Game game;
    private Path file;
    private int quits;

    @BeforeEach
    void changeANumberAndCloseThePanel(@TempDir Path folder) throws Exception {
        file = folder.resolve("level.tuning.json");
        game = new Game(world);
        game.getInputManager().deleteMapping(Game.INPUT_MAPPING_EXIT);
        game.panel.saveTo(file);
        game.open().click(game.all(TextField.class).get(2));
        game.enter("300");
        game.tap(KEY_ESCAPE);
    }

    @AfterEach
    void end() {
        world.close();
    }

    @Test
    void escapeReachesTheGameOnlyOnceTheChangesAreSaved() {
        game.tap(KEY_ESCAPE);
        assertThat(game.texts()).contains(QUESTION, "World: proxyRadius 300");
        game.click(game.all(Slider.class).get(0));
        game.tap(KeyInput.KEY_F1);
        game.tap(KEY_ESCAPE);
        assertThat(game.panel.isOpen()).isFalse();
        assertThat(game.panel.unsaved()).isEqualTo(CHANGE);
        game.tap(KEY_ESCAPE);
        assertThat(game.heard).isEmpty();
        game.tap(KeyInput.KEY_RETURN);
        assertThat(TuningFile.read(file)).isEqualTo(CHANGE);
        assertThat(game.heard).isEqualTo(ESCAPE);
    }

    @Test
    void changesThatAreNotToBeSavedAreAskedAboutOnce() {
        game.tap(KEY_ESCAPE);
        game.click("Don’t save");
        assertThat(game.heard).isEqualTo(ESCAPE);
        game.panel.askBeforeQuitting(() -> quits++);
        assertThat(quits).isOne();
        assertThat(file).doesNotExist();
    }

    @Test
    void aSaveThatFailsDoesNotQuit() throws Exception {
        Files.writeString(file, "{ broken");
        game.panel.askBeforeQuitting(() -> quits++);
        game.frames();
        game.tap(KeyInput.KEY_RETURN);
        game.tap(KeyInput.KEY_RETURN);
        assertThat(quits).isZero();
        assertThat(file).hasContent("{ broken");
        game.click("Overwrite");
        assertThat(quits).isOne();
        assertThat(TuningFile.read(file)).isEqualTo(CHANGE);
    }

    @Test
    void changesThatAnotherWorldRefusesAreShownAndKept() {
        try (Vicinity other = Worlds.meadow()) {
            other.streaming().configure(new Settings().loadRadius(400));
            game.panel.setWorld(other);
            game.frames();
            assertThat(game.texts()).contains("Your changes do not fit the new world");
            assertThat(game.panel.unsaved()).isEqualTo(CHANGE);
        }
    }
}
