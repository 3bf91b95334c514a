package dev.vicinity.inspector;

import static org.assertj.core.api.Assertions.assertThat;

import com.jme3.font.BitmapText;
import com.jme3.input.KeyInput;
import com.jme3.math.Vector3f;
import com.simsilica.lemur.Button;
import com.simsilica.lemur.Label;
import com.simsilica.lemur.Panel;
import com.simsilica.lemur.TextField;
import dev.vicinity.StreamingPoint;
import dev.vicinity.Vicinity;
import dev.vicinity.inspector.internal.widget.Canvas;
import dev.vicinity.inspector.internal.widget.Caption;
import dev.vicinity.inspector.internal.widget.Chip;
import dev.vicinity.inspector.internal.widget.WidgetKit;
import dev.vicinity.option.LayerSettings;
import dev.vicinity.option.Radii;
import dev.vicinity.option.Tuning;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LayoutTest {
    private final Vicinity world = Worlds.meadow();
    private Game game;

    @BeforeEach
    void start() throws Exception {
        game = new Game(world).open();
    }

    @AfterEach
    void end() {
        world.close();
    }

    @Test
    void textAndPicturesLieOnWholePixelsAtAnOddScale() {
        game.getRenderManager().notifyReshape(1501, 933);
        game.frames();
        game.click("Art");

        for (Class<? extends Panel> kind : List.of(Caption.class, Chip.class, Canvas.class)) {
            assertThat(game.all(kind)).isNotEmpty().allSatisfy(widget -> {
                Vector3f corner = widget.getWorldTranslation();
                assertThat(List.of(corner.x, corner.y, widget.getSize().x, widget.getSize().y))
                        .allMatch(pixels -> pixels == Math.rint(pixels));
            });
        }
    }

    @Test
    void aValueTooLongForItsFieldShowsItsFirstDigits() {
        TextField budget = game.all(TextField.class).get(4);
        game.click(budget);
        game.enter("1234567");
        BitmapText drawn = budget.descendantMatches(BitmapText.class).get(0);
        assertThat(drawn.getText()).startsWith("1,234,567");

        game.click(budget);
        game.tap(KeyInput.KEY_ESCAPE);
        assertThat(drawn.getText()).startsWith("1,234,567");
    }

    @Test
    void aChangeInOneRowLaysOutNoOtherText() {
        StreamingPoint hero = Worlds.source(world, "hero", Radii.of(20));
        game.click("Sources");
        game.framesUntilRefreshed();
        List<String> laidOut = new ArrayList<>();
        game.all(Label.class).forEach(label -> WidgetKit.onResize(label, () -> laidOut.add(label.getText())));

        hero.setPosition(new Vector3d(7, 0, 0));
        game.framesUntilRefreshed();

        assertThat(laidOut).containsOnly("hero", "At x 7 m, z 0 m");
    }

    @Test
    void sixLayersFitAt720pWithTheirRadiiAndSwitches() {
        List<String> names = List.of("a", "b", "c", "d", "e", "f");
        names.forEach(name -> world.streaming().setLayer(name, new LayerSettings().loadRadius(50)));
        game.click("Layers");
        assertThat(game.texts()).containsAll(names);
        for (String text : List.of("50 m", "Off", "Script")) {
            assertThat(game.texts()).filteredOn(text::equals).hasSize(6);
        }
    }

    @Test
    void noButtonIsCutShortOrLeavesTheWindow() {
        game.panel.console(line -> line).saveTo(Path.of("level.tuning.json"));
        world.streaming().setLayer("stones", new LayerSettings().loadRadius(50));
        world.streaming().applyTuning(Tuning.EMPTY.with(Tuning.Knob.layer("stones", "loadRadius"), 60));
        game.click("Layers");
        for (int[] size : new int[][] {{1280, 720}, {1920, 1080}, {960, 600}, {800, 600}, {1501, 933}}) {
            game.getRenderManager().notifyReshape(size[0], size[1]);
            game.frames();
            assertThat(game.all(Button.class)).as("at %d", size[0]).allSatisfy(button -> {
                assertThat(button.getText()).doesNotContain("…");
                assertThat(button.getWorldTranslation().x + button.getSize().x).isLessThanOrEqualTo(size[0]);
            });
        }
    }

    @Test
    void aTipShowsOnceTheMouseRestsAndGoesWithAClick() {
        Label undo = game.all(Label.class).stream()
                .filter(label -> label.getText().equals("Undo"))
                .findFirst()
                .orElseThrow();
        game.moveTo(undo, 0.5);
        assertThat(game.texts()).noneMatch(text -> text.contains("Ctrl-Z"));
        game.run(0.6);
        assertThat(game.texts()).anyMatch(text -> text.contains("Ctrl-Z"));
        game.click();
        assertThat(game.texts()).contains("Nothing to undo").noneMatch(text -> text.contains("Ctrl-Z"));
    }
}
