package dev.vicinity.ground.existing;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.jme3.audio.AudioNode;
import com.jme3.bullet.collision.shapes.BoxCollisionShape;
import com.jme3.bullet.collision.shapes.MeshCollisionShape;
import com.jme3.bullet.control.RigidBodyControl;
import com.jme3.bullet.objects.PhysicsRigidBody;
import com.jme3.collision.CollisionResults;
import com.jme3.export.binary.BinaryExporter;
import com.jme3.light.PointLight;
import com.jme3.light.SpotLight;
import com.jme3.math.ColorRGBA;
import com.jme3.math.Ray;
import com.jme3.math.Vector3f;
import com.jme3.scene.Geometry;
import com.jme3.scene.Spatial;
import dev.vicinity.Bakery;
import dev.vicinity.WorldFile;
import dev.vicinity.builtin.BuiltinAssets;
import dev.vicinity.info.CellEvent;
import dev.vicinity.option.Filing;
import dev.vicinity.record.StorageException;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;

/** What saves and world files hold of captured spatials, and what they refuse. */
class CapturedFilesTest extends InAnExistingGame {
    @Test
    void whatWasOnlyVisitedIsNotInTheSaveAndWhatIsSharedIsStoredOnce() throws IOException {
        MeshCollisionShape shape = new MeshCollisionShape(ball);
        for (int i = 0; i < 40; i++) {
            Geometry rock = ball("rock" + i, 900.3f + 7 * i);
            rock.rotate(0.3f, i, 0);
            rock.addControl(new RigidBodyControl(shape, 0));
            rock.addLight(new PointLight(new Vector3f(900.1f + 7 * i, 3, 0)));
            space.add(rock);
            world.streaming().capture(rock);
        }
        world.streaming().bake(folder.resolve("a.world"));
        assertThat(Files.size(folder.resolve("a.world"))).isLessThan(600_000);
        try (WorldFile file = new WorldFile(folder.resolve("a.world"))) {
            assertThat(file.verify(assets).faults()).isEmpty();
            file.export(folder.resolve("json"));
            newWorld();
            assertThat(new Bakery(world, folder.resolve("b.world"))
                            .addJson(folder.resolve("json"))
                            .bake()
                            .contentHash())
                    .isEqualTo(file.contentHash());
        }

        newWorld();
        world.streaming().open(folder.resolve("b.world"));
        world.streaming().save(folder.resolve("empty.save"));
        go(1000);
        Geometry first = (Geometry) spatial("rock10");
        assertThat(((Geometry) spatial("rock20")).getMesh()).isSameAs(first.getMesh());
        assertThat(((Geometry) spatial("rock20")).getMaterial()).isSameAs(first.getMaterial());
        assertThat(space.rayTest(new Vector3f(970.4f, 9, 0.1f), new Vector3f(970.4f, -9, 0.1f)))
                .isNotEmpty();
        first.collideWith(new Ray(new Vector3f(970, 9, 0), new Vector3f(0, -1, 0)), new CollisionResults());
        for (int frame = 0; frame < 4; frame++) {
            space.update(1 / 60f);
            world.step(1 / 60.0);
            world.origin().moveTo(new Vector3d(256 * frame, 0, 0));
        }
        go(9000);
        world.streaming().save(folder.resolve("visited.save"));
        assertThat(Files.size(folder.resolve("visited.save"))).isEqualTo(Files.size(folder.resolve("empty.save")));

        first.getMaterial().setColor("Color", ColorRGBA.Red);
        world.streaming().save(folder.resolve("red.save"));
        world.streaming().restore(folder.resolve("visited.save"));
        go(1000);
        assertThat(((Geometry) spatial("rock20")).getMaterial().getParam("Color"))
                .isNull();
        world.streaming().restore(folder.resolve("red.save"));
        go(1000);
        assertThat(((Geometry) spatial("rock20")).getMaterial().<ColorRGBA>getParamValue("Color"))
                .isEqualTo(ColorRGBA.Red);
        assertThat(errors).isEmpty();
    }

    @Test
    void aSleepingBodyAndASkinnedModelThatWereVisitedAreNotInTheSave() throws IOException {
        space.add(new PhysicsRigidBody(new BoxCollisionShape(99, 1, 99), 0));
        Geometry crate = ball("crate", 7.3f);
        crate.move(0, 2, 0).addControl(new RigidBodyControl(new BoxCollisionShape(1), 5));
        space.add(crate);
        world.streaming().capture(crate);
        world.streaming().capture(requireNonNull(new BuiltinAssets(assets).model("@builtin::meshes.person")));
        simulate(300);
        world.streaming().bake(folder.resolve("a.world"));

        newWorld();
        world.streaming().open(folder.resolve("a.world"));
        world.streaming().save(folder.resolve("empty.save"));
        go(0);
        simulate(30);
        world.origin().moveTo(JUMP);
        world.origin().moveTo(new Vector3d());
        simulate(30);
        assertThat(space.countRigidBodies()).isEqualTo(2);
        go(9000);
        world.streaming().save(folder.resolve("visited.save"));
        assertThat(Files.size(folder.resolve("visited.save"))).isEqualTo(Files.size(folder.resolve("empty.save")));
        assertThat(errors).isEmpty();
    }

    @Test
    void aGroupThatCannotBeStoredStandsUntilItCan() {
        Geometry chest = ball("chest", 0);
        world.streaming().capture(chest);
        chest.setUserData("gold", 5);
        Counter nameless = new Counter() {};
        chest.addControl(nameless);
        go(9000);
        assertThat(spatial("chest")).isSameAs(chest);
        assertThat(errors)
                .singleElement()
                .asString()
                .contains("chest", nameless.getClass().getName());
        assertThatThrownBy(() -> world.streaming().save(folder.resolve("a.save")))
                .isInstanceOf(StorageException.class)
                .hasMessageContaining("chest");
        assertThatThrownBy(() -> world.streaming().bake(folder.resolve("a.world")))
                .isInstanceOf(StorageException.class)
                .hasMessageContaining("chest");
        assertThat(folder.resolve("a.save")).doesNotExist();

        chest.removeControl(nameless);
        IntStream.range(0, 70).forEach(frame -> world.step(0.1));
        assertThat(world.entities().find("chest")).isNull();
        go(0);
        assertThat(spatial("chest").<Integer>getUserData("gold")).isEqualTo(5);
    }

    @Test
    void aRefusalNamesTheClassesOfAllCells() {
        ball("near", 0).addControl(new Counter());
        ball("far", 5000).addControl(new Thrower());
        world.streaming().captureSpatials(List.copyOf(level.getChildren()), new Filing());
        world.streaming().bake(folder.resolve("a.world"));
        newWorld();
        List<CellEvent> failures = new ArrayList<>();
        world.streaming().on(CellEvent.Kind.FAILED, failures::add);
        world.streaming().open(folder.resolve("a.world"));
        go(0);
        assertThat(failures).singleElement().asString().contains("Counter", "Thrower");
        world.allow(Counter.class, Thrower.class);
        world.step(2);
        assertThat(spatial("near").getControl(Counter.class)).isNotNull();
    }

    @Test
    void aJ3oKeepsItsControlsLightsSoundsAndHiddenNodes() throws IOException {
        ball("plain", 0);
        ball("secret", 3).setCullHint(Spatial.CullHint.Always);
        Geometry wall = ball("wall", 6);
        wall.addControl(new Counter());
        wall.addControl(new RigidBodyControl(new MeshCollisionShape(ball), 0));
        level.attachChild(hum());
        level.addLight(new SpotLight(new Vector3f(1, 9, 0), new Vector3f(1, 0, 0), 20));
        BinaryExporter.getInstance().save(level, folder.resolve("level.j3o").toFile());
        new Bakery(world, folder.resolve("a.world")).addScene("level.j3o").bake();

        newWorld();
        world.allow(Counter.class);
        world.streaming().open(folder.resolve("a.world"));
        go(0);
        checkLevel();
        newWorld();
        world.entities().importScene("level.j3o");
        checkLevel();
    }

    private void checkLevel() {
        world.step(0.1);
        assertThat(spatial("secret").getCullHint()).isEqualTo(Spatial.CullHint.Always);
        assertThat(spatial("wall").getControl(Counter.class).updates).isEqualTo(1);
        assertThat(space.getRigidBodyList()).singleElement().matches(body -> body.getPhysicsLocation(null).x == 6);
        assertThat(spatial("hum")).isInstanceOf(AudioNode.class);
        assertThat(world.entities().find("plain").componentTypes()).containsExactly("Model");
        SpotLight spot = (SpotLight) world.sceneRoot().getLocalLightList().get(0);
        assertThat(spot.getPosition()).isEqualTo(new Vector3f(1, 9, 0));
        assertThat(spot.getDirection().x).isCloseTo(1, within(1e-4f));
        assertThat(errors).isEmpty();
    }

    private void simulate(int frames) {
        for (int frame = 0; frame < frames; frame++) {
            space.update(1 / 60f);
            world.step(1 / 60.0);
        }
    }
}
