package dev.vicinity.inspector;

import static com.jme3.input.MouseInput.BUTTON_LEFT;
import static com.jme3.input.MouseInput.BUTTON_RIGHT;
import static org.assertj.core.api.Assertions.assertThat;

import com.jme3.font.BitmapText;
import com.jme3.input.KeyInput;
import com.jme3.math.Vector3f;
import com.simsilica.lemur.Label;
import com.simsilica.lemur.Panel;
import com.simsilica.lemur.Slider;
import com.simsilica.lemur.TextField;
import dev.vicinity.TuningFile;
import dev.vicinity.Vicinity;
import dev.vicinity.inspector.internal.draw.PlainText;
import dev.vicinity.option.Filing;
import dev.vicinity.option.LayerSettings;
import dev.vicinity.option.Radii;
import dev.vicinity.option.Settings;
import dev.vicinity.option.Side;
import dev.vicinity.option.Tuning;
import dev.vicinity.option.Tuning.Knob;
import dev.vicinity.record.EntityRecord;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.joml.Vector3d;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The widgets, worked as a designer would. */
class TuningPanelTest {
    private final Vicinity world = Worlds.meadow("stones");
    private Game game;
    private Path file;

    @BeforeEach
    void start(@TempDir Path folder) throws Exception {
        Worlds.source(world, "hero", Radii.of(20, 30));
        file = folder.resolve("level.tuning.json");
        game = new Game(world);
        game.panel.saveTo(file);
        game.open();
    }

    @AfterEach
    void end() {
        world.close();
    }

    @Test
    void wrongInputGetsAMessageAndChangesNothing() {
        game.click(game.all(TextField.class).get(4));
        game.enter("2.5");
        assertThat(game.texts())
                .contains("Budget was not changed", "256 entities", "Nothing to save")
                .anyMatch(text -> text.contains("a whole number"));
    }

    @Test
    void aMalformedFileIsOverwrittenOnlyWhenTheDesignerSaysSo() throws Exception {
        String broken = "{ \"world\": { \"budget\": \"many\" } }";
        Files.writeString(file, broken);
        game.click(game.all(TextField.class).get(5));
        game.enter("4 ms");
        game.click("Save");
        assertThat(game.texts()).anyMatch(text -> text.contains("world.budget"));
        assertThat(file).hasContent(broken);
        game.click("Overwrite");
        assertThat(TuningFile.read(file)).isEqualTo(Tuning.EMPTY.with(Knob.world("budgetMs"), 4));
    }

    @Test
    void aFileThatCannotBeWrittenLeavesTheChangesUnsaved() throws Exception {
        game.panel.saveTo(Files.createFile(file).resolve("under-a-file.json"));
        game.moveTo(game.all(Slider.class).get(5), 0.9);
        game.click();
        game.click("Save");
        assertThat(game.texts()).contains("1 change not saved").anyMatch(text -> text.startsWith("Not saved"));
    }

    @Test
    void aLayersSwitchActsAndIsNothingToSave() {
        game.click("Layers");
        game.click("Loaded");
        assertThat(world.streaming().stats().entitiesResident()).isPositive();
        assertThat(world.streaming().stats().entitiesActive()).isZero();
        game.click("Off");
        game.click("More");
        assertThat(world.streaming().stats().entitiesResident()).isZero();
        assertThat(game.texts()).contains("The layer is off", "Nothing to save");
    }

    @Test
    void aLayerNamesTheParentOrTheSideThatHoldsItDown() {
        world.streaming().setLayer("stones", new LayerSettings().parent("land"));
        game.click("Layers");
        game.click("Loaded");
        assertThat(game.texts()).contains("Held down");
        game.click("Active");
        game.click(game.all(Label.class).stream()
                .filter(label -> label.getText().equals("More"))
                .toList()
                .get(1));
        assertThat(game.texts()).anyMatch(text -> text.startsWith("Under “land”"));
        game.click("Loaded");
        assertThat(game.texts()).contains("Only loaded, as its parent “land” is");
        world.streaming().setLayer("stones", new LayerSettings().side(Side.SERVER));
        game.click("Layers");
        assertThat(game.texts()).contains("Off: it is for the server");
    }

    @Test
    void aRareKnobIsFoldedAwayUnlessItIsInUse() throws Exception {
        game.click("Sources");
        assertThat(game.texts()).doesNotContain("Look ahead");
        game.click("More");
        game.click(game.all(TextField.class).get(4));
        game.enter("2 s");
        game.click("Less");
        assertThat(game.texts()).contains("Look ahead", "2 s").doesNotContain("Activate");
        game.click("Save");
        assertThat(TuningFile.read(file)).isEqualTo(Tuning.EMPTY.with(Knob.source("hero", "lookAhead"), 2));
    }

    @Test
    void loadingIsPausedByASwitch() {
        for (String word : List.of("More", "Paused")) {
            game.moveTo(game.all(Slider.class).get(0), 0.5);
            game.wheel(-500);
            game.click(word);
        }
        assertThat(world.streaming().config().loading()).isFalse();
        assertThat(game.texts()).contains("No step loads and activates", "Nothing to save");
    }

    @Test
    void aClickExplainsEachLayersOwnKeyRoundTheSeam() {
        world.streaming().configure(new Settings().wrap(400, 400));
        world.streaming().setLayer("hills", new LayerSettings().level(2));
        world.streaming().setLayer("caves", new LayerSettings().cellHeight(10));
        world.streaming().add(List.of(EntityRecord.named("hill").at(-1, 0, 11)), new Filing().layer("hills"));
        world.streaming()
                .add(
                        List.of(
                                EntityRecord.named("near").at(-1, -5, 11),
                                EntityRecord.named("deep").at(-1, -25, 11)),
                        new Filing().layer("caves"));
        game.moveOnTheMap(5, 5);
        game.click();
        assertThat(game.texts()).contains("Cells 39:-1:1, 9:0, 39:1");
    }

    @Test
    void aClickFindsTheCellOfAShiftedGrid() {
        world.streaming().configure(new Settings().gridOrigin(-35, 5));
        game.moveOnTheMap(5, 5);
        game.click();
        assertThat(game.texts()).contains("Cell 3:0");
    }

    @Test
    void aHundredSourcesScrollWithNoMoreWidgetsThanTwo() {
        Worlds.source(world, "second", Radii.of(1, 2));
        game.click("Sources");
        int widgets = game.all(Panel.class).size();
        for (int i = 3; i <= 100; i++) {
            Worlds.source(world, "guard " + i, Radii.of(i, 200));
        }
        game.click("Sources");
        game.moveTo(game.all(Slider.class).get(0), 0.5);
        game.wheel(-500);
        assertThat(game.texts()).contains("guard 100", "100 m").doesNotContain("hero");
        assertThat(game.all(Panel.class)).hasSize(widgets);
    }

    @Test
    void aNameThatLooksLikeAColourTagIsDrawnInFull() {
        String name = "Zoë \\#f00#森";
        Worlds.source(world, name, Radii.NONE);
        game.click("Sources");
        Label label = game.all(Label.class).stream()
                .filter(each -> PlainText.unescaped(each.getText()).equals(name))
                .findFirst()
                .orElseThrow();
        assertThat(label.descendantMatches(BitmapText.class).get(0).getTriangleCount())
                .isEqualTo(2 * name.length());
    }

    @Test
    void aClickOnTheMapExplainsTheCellAndARectangleHoldsCells() {
        game.moveOnTheMap(-5, 5);
        game.click();
        assertThat(game.texts()).anyMatch(text -> text.startsWith("Cell 0:1 of layer \"stones\" stands"));
        long standing = world.streaming().stats().cellsResident();
        game.moveTo(940, 290);
        game.button(BUTTON_RIGHT, true);
        game.moveTo(980, 250);
        game.button(BUTTON_RIGHT, false);
        long held = world.streaming().stats().cellsResident() - standing;
        assertThat(held).isGreaterThan(1);
        game.click("Let go of " + held + " cells");
        assertThat(world.streaming().stats().cellsResident()).isEqualTo(standing);
    }

    @Test
    void theMapKeepsToTheWorldWhenTheOriginJumps() {
        world.origin().follow(game.getCamera());

        double cell = world.streaming().config().cellSize();
        world.origin().moveTo(new Vector3d(1e7 + 3, 100, 0));
        game.getCamera().setLocation(new Vector3f());
        game.frames();

        game.getCamera().setLocation(new Vector3f(1000, 0, 0));
        game.update();
        assertThat(game.getCamera().getLocation().x).isLessThan(256);
        int column = (int) ((1e7 + 1003) / cell);
        game.moveOnTheMap(0, 0);
        game.click();
        assertThat(game.texts()).anyMatch(text -> text.contains(" " + column + ":"));
    }

    @Test
    void aRectangleOverTheLimitIsRefused() {
        game.moveOnTheMap(0, 0);
        game.wheel(-20);
        long standing = world.streaming().stats().cellsResident();
        game.click("Hold");
        game.moveTo(940, 290);
        game.button(BUTTON_LEFT, true);
        game.moveTo(5000, -5000);
        game.button(BUTTON_LEFT, false);
        assertThat(game.texts()).anyMatch(text -> text.contains("1,024 cells is the most"));
        assertThat(world.streaming().stats().cellsResident()).isEqualTo(standing);
    }

    @Test
    void theConsoleShowsAnswersAndErrorsAndRemembers() {
        game.panel.console(line -> String.valueOf(2 * Integer.parseInt(line)));
        game.click("World");
        game.click("Console");
        game.enter("21");
        game.enter("é\\n");
        assertThat(game.texts()).contains("> 21", "42", "error: For input string: \"é\\n\"");
        game.tap(KeyInput.KEY_UP);
        game.tap(KeyInput.KEY_UP);
        game.enter("0");
        assertThat(game.texts()).contains("420");
    }

    @Test
    void itFillsTheRightEdgeOfAWindowOfAnySize() {
        for (int[] size : new int[][] {{3840, 2160}, {640, 480}, {1, 1}, {700, 1400}, {1280, 720}}) {
            game.getRenderManager().notifyReshape(size[0], size[1]);
            game.frames();
            if (size[0] > 1) {
                Panel field = game.all(TextField.class).get(0);
                assertThat((double) field.getWorldTranslation().x + field.getSize().x)
                        .isBetween(0.97 * size[0], 1.0 * size[0]);
                game.click(field);
                game.enter(String.valueOf(size[1]));
                assertThat(world.streaming().config().loadRadius()).isEqualTo(size[1]);
            }
        }
    }
}
