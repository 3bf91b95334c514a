package dev.vicinity.living;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.jme3.math.Vector3f;
import dev.vicinity.Component;
import dev.vicinity.Entity;
import dev.vicinity.Picture;
import dev.vicinity.Screen;
import dev.vicinity.option.Settings;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import java.awt.image.BufferedImage;
import java.io.IOException;
import javax.imageio.ImageIO;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;

class ParticlesTest extends InALivingWorld {
    @Test
    void aFireBurnsAtOnceStaysPutThroughAnOriginJumpAndDiesDownWithNoRate() {
        try (Screen screen = Screen.dark(world)) {
            Component fire = spawn(Table.EMPTY);
            Picture before = screen.shoot();
            assertThat(before.count(pixel -> pixel.r() > 200 && pixel.r() > pixel.b() + 60))
                    .isGreaterThan(200);
            assertThat(before.at(0, -0.6, 0).brightness()).isZero();

            world.origin().moveTo(new Vector3d(512, 0, 0));
            screen.look(new Vector3f(-512, 0, 5), new Vector3f(-512, 0, 0));
            assertThat(screen.shoot().differences(before, 8)).isLessThan(10);

            fire.set("rate", 0);
            world.step(0.1);
            assertThat(lit(screen)).isPositive();
            world.step(1);
            assertThat(lit(screen)).isZero();
        }
    }

    @Test
    void itRisesHoweverItsEntityIsTurnedAndGoesWithIt() {
        try (Screen screen = Screen.dark(world)) {
            Entity entity = spawn(Table.EMPTY).entity();
            Picture upright = screen.shoot();
            entity.setRotation(entity.rotation().rotateZ(2));
            entity.setScale(new Vector3d(3));
            assertThat(screen.shoot().differences(upright, 0)).isZero();
            entity.destroy();
            assertThat(lit(screen)).isZero();
        }
    }

    @Test
    void smokeIsDarkWhereThereIsNoLight() {
        try (Screen screen = Screen.dark(world)) {
            spawn(Table.of("preset", "smoke"));
            assertThat(screen.shoot().count(pixel -> pixel.g() > 50)).isZero();
            world.entities().spawn(EntityRecord.named("sky").withComponent("Light", Table.of("type", "ambient")));
            assertThat(screen.shoot().count(pixel -> pixel.g() > 50)).isGreaterThan(200);
        }
    }

    @Test
    void aTextureIsDrawnAndCountedAsArt() throws IOException {
        BufferedImage green = new BufferedImage(1, 1, BufferedImage.TYPE_INT_RGB);
        green.setRGB(0, 0, 0x00ff00);
        ImageIO.write(green, "png", folder.resolve("leaf.png").toFile());
        try (Screen screen = Screen.dark(world)) {
            spawn(Table.of("texture", "leaf.png"));
            assertThat(screen.shoot().count(pixel -> pixel.g() > 50 && pixel.r() == 0))
                    .isGreaterThan(200);
            assertThat(world.streaming().stats().bytesArt()).isPositive();
        }
    }

    @Test
    void itKeepsTheContractOfPresenters() {
        contract(EntityRecord.named("fire").withComponent("Particles", Table.EMPTY))
                .verify();
    }

    @Test
    void itIsDrawnOnTheViewersSideOfAMapThatWraps() {
        world.streaming().configure(new Settings().wrap(1280, 1280));
        try (Screen screen = Screen.dark(world)) {
            spawn(Table.EMPTY).entity().setPosition(1279, 0, 0);
            visit(0);
            assertThat(screen.shoot().at(-1, 0.4, 0).r()).isGreaterThan(200);
        }
    }

    @Test
    void wrongFieldsAreRefused() {
        assertThatThrownBy(() -> spawn(Table.of("preset", "steam"))).hasMessageContaining("steam");
        assertThatThrownBy(() -> spawn(Table.of("life", 0))).isInstanceOf(InputException.class);
        spawn(Table.of("texture", "../outside.png"));
        assertThat(world.errorCount()).isEqualTo(1);
    }

    private static long lit(Screen screen) {
        return screen.shoot().count(pixel -> pixel.brightness() > 0);
    }

    private Component spawn(Table fields) {
        return world.entities()
                .spawn(EntityRecord.named("fire").withComponent("Particles", fields))
                .component("Particles");
    }
}
