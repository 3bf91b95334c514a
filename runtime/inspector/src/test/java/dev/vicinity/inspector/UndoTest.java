package dev.vicinity.inspector;

import static org.assertj.core.api.Assertions.assertThat;

import com.jme3.input.KeyInput;
import com.jme3.input.MouseInput;
import com.simsilica.lemur.Slider;
import com.simsilica.lemur.TextField;
import dev.vicinity.TuningFile;
import dev.vicinity.Vicinity;
import dev.vicinity.option.Radii;
import dev.vicinity.option.Tuning;
import dev.vicinity.option.Tuning.Knob;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Where numbers come from, handing them back, and undoing, as a designer does it. */
class UndoTest {
    private static final Knob LOAD = Knob.source("hero", "loadRadius");
    private static final Knob GONE = Knob.layer("gone", "loadRadius");
    private static final String FROM_THE_FILE = "Tuning file  ×";
    private static final String OF_THIS_RUN = "This run  ×";

    private final Vicinity world = Worlds.meadow("stones");
    private Game game;
    private Path file;

    @BeforeEach
    void start(@TempDir Path folder) throws Exception {
        Worlds.source(world, "hero", Radii.of(20, 30));
        file = folder.resolve("level.tuning.json");
        TuningFile.write(file, Tuning.EMPTY.with(LOAD, 25).with(GONE, 9));
        game = new Game(world);
        game.panel.saveTo(file);
        world.streaming().applyTuning(file);
        game.open().click("Sources");
    }

    @AfterEach
    void end() {
        world.close();
    }

    @Test
    void aClickHandsANumberBackAndSavingTakesItOutOfTheFile() {
        assertThat(game.texts()).containsOnlyOnce(FROM_THE_FILE, "Script");
        game.click(FROM_THE_FILE);
        assertThat(loadRadius()).isEqualTo(20);
        assertThat(game.texts())
                .contains("1 change not saved", "Handed back to the script")
                .doesNotContain(FROM_THE_FILE);

        List<String> quits = new ArrayList<>();
        game.panel.askBeforeQuitting(() -> quits.add("quit"));
        game.frames();
        assertThat(game.texts()).contains("Source “hero”: loadRadius as in the script");
        game.withControl(KeyInput.KEY_S);
        assertThat(quits).hasSize(1);
        assertThat(TuningFile.read(file)).isEqualTo(Tuning.EMPTY.with(GONE, 9));
    }

    @Test
    void aDragIsOneStepAndCanBeUndoneAfterASave() {
        Slider slider = game.all(Slider.class).get(0);
        game.moveTo(slider, 0.6);
        game.button(MouseInput.BUTTON_LEFT, true);
        game.moveTo(slider, 0.7);
        game.moveTo(slider, 0.8);
        game.button(MouseInput.BUTTON_LEFT, false);
        double dragged = loadRadius();
        assertThat(dragged).isGreaterThan(100);
        assertThat(game.texts()).contains(OF_THIS_RUN, "2 changes not saved");

        game.withControl(KeyInput.KEY_Z);
        assertThat(loadRadius()).isEqualTo(25);
        assertThat(game.texts()).contains("Undone", "Nothing to save", FROM_THE_FILE, "Script", "30 m");
        game.withControl(KeyInput.KEY_Y);
        game.withControl(KeyInput.KEY_S);
        assertThat(TuningFile.read(file).get(LOAD)).isEqualTo(dragged);
        assertThat(game.texts()).doesNotContain(OF_THIS_RUN, "Script");

        game.click("Undo");
        game.click("Save");
        assertThat(TuningFile.read(file)).isEqualTo(Tuning.EMPTY.with(LOAD, 25).with(GONE, 9));
        game.click("Undo");
        assertThat(game.texts()).contains("Nothing to undo");
        assertThat(game.heard).allMatch(event -> event.startsWith("key " + KeyInput.KEY_LCONTROL));
    }

    @Test
    void savingTakesWhatIsBeingTypedUnlessThatIsRefused() {
        game.click(game.all(TextField.class).get(0));
        game.type("far");
        game.withControl(KeyInput.KEY_S);
        assertThat(game.texts()).contains("Load radius was not changed");
        game.click(game.all(TextField.class).get(0));
        game.type("27");
        game.withControl(KeyInput.KEY_S);
        assertThat(TuningFile.read(file).get(LOAD)).isEqualTo(27);
    }

    @Test
    void aLayersSwitchIsUndoneToo() {
        game.click("Layers");
        game.click("Off");
        assertThat(game.texts()).contains("0 stand");
        game.withControl(KeyInput.KEY_Z);
        assertThat(world.streaming().stats().entitiesResident()).isPositive();
        assertThat(game.texts()).contains("stones: Active");
    }

    @Test
    void whileThePanelIsClosedTheKeysAreTheGames() {
        game.click(FROM_THE_FILE);
        game.click("World");
        assertThat(game.texts()).contains("Sources •", "Layers");
        game.tap(KeyInput.KEY_F1);
        game.withControl(KeyInput.KEY_Z);
        assertThat(loadRadius()).isEqualTo(20);
        assertThat(game.heard).contains("key " + KeyInput.KEY_Z + " down");
    }

    private double loadRadius() {
        return world.streaming().sources().get(0).loadRadius();
    }
}
