package dev.vicinity.inspector;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.jme3.math.Vector3f;
import dev.vicinity.Route;
import dev.vicinity.Vicinity;
import dev.vicinity.option.Radii;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3dc;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Going to a place on the map, and recording and replaying a route. */
class TravelTest {
    private final Vicinity world = Worlds.meadow("stones");
    private Game game;
    private Path folder;

    @BeforeEach
    void start(@TempDir Path temporary) throws Exception {
        folder = temporary;
        game = new Game(world);
        game.getCamera().setLocation(new Vector3f(0, 12, 0));
        world.streaming().addSource(game.getCamera(), Radii.of(40, 50));
        game.panel.saveTo(folder.resolve("level.tuning.json"));
        game.open();
    }

    @AfterEach
    void end() {
        game.getStateManager().cleanup();
        world.close();
    }

    @Test
    void aDoubleClickMovesTheCameraAndTwoSlowClicksDoNot() {
        game.moveOnTheMap(-80, 40);
        game.click();
        game.run(1);
        game.click();
        assertThat(game.getCamera().getLocation()).isEqualTo(new Vector3f(0, 12, 0));
        game.click();
        Vector3f place = game.getCamera().getLocation();
        assertThat(place.z).isGreaterThan(20);
        assertThat(place.x).isCloseTo(2 * place.z, within(2f));
        assertThat(place.y).isEqualTo(12);
        assertThat(game.texts()).contains("Went there").noneMatch(text -> text.startsWith("Cell "));
        game.run(1.5);
        assertThat(game.texts()).doesNotContain("The level has put the camera back");
    }

    @Test
    void aGameThatKeepsItsCameraIsFoundOut() {
        List<Vector3dc> asked = new ArrayList<>();
        game.panel.goTo(asked::add);
        game.click("Larger");
        game.moveOnTheMap(-300, 0);
        game.click();
        game.click();
        game.run(1.5);
        assertThat(asked).singleElement().matches(place -> place.x() > 50 && place.y() == 0);
        assertThat(game.texts()).contains("The level has put the camera back", "Smaller");
        assertThat(game.heard).isEmpty();
    }

    @Test
    void aRouteIsWrittenAndFlownAgainWithThePanelClosed() {
        game.click("Replay");
        assertThat(game.texts()).contains("No route to replay");
        game.click("Record");
        fly(90);
        game.click("Stop");
        assertThat(Route.read(folder.resolve("level.route-1.json")).seconds()).isBetween(1.5, 2.0);

        game.click("Replay");
        assertThat(game.getCamera().getLocation().x).isLessThan(10);
        game.panel.setOpen(false);
        game.run(2);
        assertThat(game.getCamera().getLocation().x).isCloseTo(90, within(0.1f));
        game.open();
        assertThat(game.texts()).contains("Replayed 0:01").anyMatch(text -> text.startsWith("A frame took 16.7 ms"));
        fly(5);
        assertThat(world.streaming().sources().get(0).position().x()).isCloseTo(95, within(0.1));
    }

    @Test
    void aRecordingOutlivesItsWorldAndItsPanelAndReplacesNoFile() throws Exception {
        Path earlier = Files.writeString(folder.resolve("level.route-7.json"), "{ broken");
        game.click("Replay");
        assertThat(game.texts()).contains("Not replayed");
        game.click("Record");
        try (Vicinity other = Worlds.meadow()) {
            Worlds.source(other, "hero", Radii.NONE);
            game.panel.setWorld(other);
            game.click("World");
            game.click("Record");
            game.getStateManager().detach(game.panel);
            game.frames();
        }
        assertThat(earlier).hasContent("{ broken");
        assertThat(folder.resolve("level.route-8.json")).exists();
        assertThat(folder.resolve("level.route-9.json")).content().contains("hero");
    }

    @Test
    void aRouteThatCannotBeWrittenIsKept() throws Exception {
        Path obstacle = Files.createFile(folder.resolve("taken"));
        game.panel.saveTo(obstacle.resolve("level.tuning.json"));
        game.click("Record");
        game.click("Stop");
        assertThat(game.texts()).contains("The route cannot be written");
        Files.delete(obstacle);
        game.click("Try again");
        assertThat(obstacle.resolve("level.route-1.json")).exists();
    }

    private void fly(int metres) {
        for (int i = 0; i < metres; i++) {
            game.getCamera().setLocation(game.getCamera().getLocation().add(1, 0, 0));
            game.update();
        }
    }
}
