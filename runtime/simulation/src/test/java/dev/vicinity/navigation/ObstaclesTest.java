package dev.vicinity.navigation;

import static dev.vicinity.navigation.Yard.at;
import static dev.vicinity.navigation.Yard.box;
import static dev.vicinity.navigation.Yard.length;
import static dev.vicinity.navigation.Yard.wall;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.vicinity.ComponentType;
import dev.vicinity.Entity;
import dev.vicinity.TestWorlds;
import dev.vicinity.navigation.NavPath.Result;
import dev.vicinity.option.GeneratorOptions;
import dev.vicinity.option.LayerSettings;
import dev.vicinity.option.LayerState;
import dev.vicinity.option.Settings;
import dev.vicinity.option.Side;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ObstaclesTest {
    private final Yard yard = Yard.flat();

    @AfterEach
    void close() {
        yard.close();
    }

    static Stream<Arguments> things() {
        Table none = Table.EMPTY;
        EntityRecord holder = EntityRecord.named("holder").withChildren(List.of(wall()));
        EntityRecord sheared = EntityRecord.named("frame")
                .at(16, 2, 16)
                .scaled(-1, 1, 4)
                .withChildren(List.of(box(0, 0, 0, 1, 4, 3).rotated(new Quaterniond().rotateY(0.5))));
        return Stream.of(
                arguments("a box", wall(), true),
                arguments("a child", holder, true),
                arguments("a sheared, mirrored child", sheared, true),
                arguments("on the ground", wall().onGround(), true),
                arguments("rooted far off", box(16, 2, -990, 1, 4, 2024), true),
                arguments("of mass 0", wall().withComponent("RigidBody", Table.of("mass", 0)), true),
                arguments("a body", wall().withComponent("RigidBody", none), false),
                arguments("part of a body", holder.withComponent("RigidBody", none), false),
                arguments("a character", wall().withComponent("Character", none), false),
                arguments("an agent", wall().withComponent("NavAgent", none), false),
                arguments(
                        "a trigger",
                        EntityRecord.named("").at(16, 0, 16).scaled(9, 9, 9).withComponent("Trigger", none),
                        false));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("things")
    void onlyAStaticColliderIsInTheWayStoredOrSpawned(String what, EntityRecord record, boolean isInTheWay) {
        yard.addUnseen(record);
        assertThat(yard.isInTheWay()).isEqualTo(isInTheWay);
        yard.streaming.clear("unseen");
        assertThat(yard.isInTheWay()).isFalse();
        yard.spawn(record);
        assertThat(yard.isInTheWay()).isEqualTo(isInTheWay);
    }

    @ParameterizedTest
    @CsvSource({"box, 1", "sphere, 1", "capsule, 1", "bounds, 1", "mesh, 1", "mesh, -1"})
    void theInsideOfASolidIsNoFloor(String shape, double mirror) {
        yard.addUnseen(EntityRecord.named("")
                .at(16, 4, 16)
                .scaled(10 * mirror, 20, 10)
                .withModel("@builtin::meshes.cube")
                .withComponent("Collider", Table.of("shape", shape)));
        assertThat(yard.isInTheWay()).isTrue();
        assertThat(yard.nav.nearest(at(16, 16)).distance(at(16, 16))).isBetween(4.8, 5.6);
    }

    @Test
    void aWallThatStandsWhileTheGridChangesStaysInTheWay() {
        Entity wall = yard.add(wall());
        assertThat(yard.isInTheWay()).isTrue();
        // Asking builds it, and a row would be measured as the change of grid built it.
        assertThat(wall.position().x).isEqualTo(16);
        yard.flush();

        for (Settings grid : List.of(new Settings().cellSize(40), new Settings().gridOrigin(7, -7))) {
            assertThat(wall.exists()).isTrue();
            yard.streaming.configure(grid);
            assertThat(yard.isInTheWay()).isTrue();
        }
        wall.destroy();
        assertThat(yard.isInTheWay()).isFalse();
    }

    @Test
    void landingAndReleasingMakeNoTileAndBuildNoRow() {
        Entity wall = yard.add(wall());
        yard.streaming.setLayer("default", new LayerSettings().loadRadius(1));
        yard.reach(60).flush();
        assertThat(TestWorlds.rows(yard.world)).isEqualTo(1);
        yard.source.setPosition(at(-10, 16));
        long made = yard.flush().nav.stats().made();

        for (double x : new double[] {16, -10, 16, -10}) {
            yard.source.setPosition(at(x, 16));
            assertThat(yard.isInTheWay()).isTrue();
            assertThat(wall.exists()).isEqualTo(x > 0);
            yard.streaming.edit(wall, entity -> entity.setAttribute("seen", x));
        }
        assertThat(yard.flush().nav.stats().made()).isEqualTo(made);
    }

    @ParameterizedTest
    @CsvSource({"true", "false"})
    void everyChangeIsInTheNextPathWithNoStep(boolean stands) {
        yard.flush();
        EntityRecord holder = EntityRecord.named("holder").at(1, 0, 1).withChildren(List.of(wall()));
        Entity root = stands ? yard.add(holder) : yard.addUnseen(holder);
        assertThat(length(yard.across())).isGreaterThan(22);
        yard.flush();

        Map<Consumer<Entity>, Boolean> changes = new LinkedHashMap<>();
        changes.put(entity -> entity.setPosition(at(1, 500)), false);
        changes.put(entity -> entity.setPosition(at(1, 1)), true);
        changes.put(entity -> entity.addComponent("RigidBody", Table.EMPTY), false);
        changes.put(entity -> entity.component("RigidBody").set("mass", 0), true);
        changes.put(entity -> entity.children().get(0).removeComponent("Collider"), false);
        changes.put(entity -> entity.children().get(0).addComponent("Collider", Table.EMPTY), true);
        changes.put(entity -> entity.children().get(0).destroy(), false);
        changes.forEach((change, isInTheWay) -> {
            yard.streaming.edit(root, change);
            assertThat(length(yard.across()) > 22).isEqualTo(isInTheWay);
        });
    }

    @Test
    void aDoorThatHasJustOpenedUnblocksAPath() {
        yard.addUnseen(box(16, 2, -60, 1, 4, 200));
        yard.addUnseen(box(16, 2, 146, 1, 4, 200));
        Entity door = yard.spawn(box(16, 2, 43, 1, 4, 6));
        assertThat(yard.reach(17).flush().across().result()).isEqualTo(Result.BLOCKED);
        door.destroy();
        assertThat(yard.across().result()).isEqualTo(Result.COMPLETE);
    }

    @Test
    void aChildThatIsDestroyedOrTakenOutIsNotInItsGroupsStoredPlace() {
        Entity root = yard.add(EntityRecord.named("holder").withChildren(List.of(wall(), wall())));
        yard.flush();
        root.children().get(0).destroy();
        Entity taken = root.children().get(0);
        taken.setParent(null);
        assertThat(yard.isInTheWay()).isTrue();
        taken.destroy();
        assertThat(yard.isInTheWay()).isFalse();
    }

    @Test
    void aWallStaysThroughCaptureDetachAndRestore(@TempDir Path folder) {
        Entity wall = yard.spawn(wall());
        long made = yard.flush().nav.stats().made();
        yard.streaming.capture(wall);
        yard.streaming.save(folder.resolve("slot.save"));
        yard.flush().streaming.detach(List.of(wall));
        assertThat(yard.isInTheWay()).isTrue();
        assertThat(yard.nav.stats().made()).isEqualTo(made);

        wall.destroy();
        assertThat(yard.isInTheWay()).isFalse();
        yard.streaming.restore(folder.resolve("slot.save"));
        assertThat(length(yard.across())).isGreaterThan(22);
    }

    @Test
    void onlyAnActivatedLayerOfThisSideCounts() {
        yard.addUnseen(wall());
        for (LayerState state : List.of(LayerState.UNLOADED, LayerState.LOADED, LayerState.ACTIVATED)) {
            yard.streaming.setLayer("unseen", new LayerSettings().state(state));
            assertThat(yard.isInTheWay()).isEqualTo(state == LayerState.ACTIVATED);
        }
        yard.streaming.setLayer("unseen", new LayerSettings().side(Side.SERVER));
        assertThat(yard.isInTheWay()).isFalse();
    }

    @Test
    void theGamesOwnColliderIsNoObstacle() {
        yard.addUnseen(wall());
        yard.spawn(wall());
        assertThat(yard.isInTheWay()).isTrue();
        yard.world.entities().define(new ComponentType("Collider", Table.EMPTY));
        assertThat(yard.isInTheWay()).isFalse();
    }

    @Test
    void aGeneratorIsRunOnceForWhatNoSourceReaches() {
        yard.flush();
        List<String> asked = new ArrayList<>();
        yard.streaming.setLayer("wild", new LayerSettings().loadRadius(1));
        yard.streaming.generate(
                "wild",
                plot -> {
                    asked.add(plot.key());
                    return plot.key().equals("0:-1") ? List.of(box(16, 2, -2, 1, 4, 48)) : List.of();
                },
                new GeneratorOptions());
        assertThat(yard.across().result()).isEqualTo(Result.PARTIAL);
        assertThat(yard.isInTheWay()).isTrue();
        yard.world.step(60);
        yard.spawn(box(3, 0, 3, 1, 1, 1));
        assertThat(yard.isInTheWay()).isTrue();
        assertThat(asked).doesNotHaveDuplicates();

        yard.source.remove();
        assertThat(yard.flush().streaming.stats().groups()).isZero();
    }

    @Test
    void aGeneratorThatFailsStallsNoFlush() {
        yard.streaming.generate(
                "wild",
                plot -> {
                    throw new IllegalStateException("no plan");
                },
                new GeneratorOptions().area(0, 0, 64, 64));
        yard.flush().world.step(6);
        assertThat(yard.nav.isReady(at(16, 16))).isFalse();
        assertThat(yard.findings()).contains("navigation-failed");
    }

    @Test
    void otherTerrainMakesTheTilesAgain() {
        yard.addUnseen(wall());
        assertThat(yard.isInTheWay()).isTrue();
        yard.ground.terrain().setHeights((x, z) -> 10);
        assertThat(yard.across().corners()).hasSize(2).allMatch(corner -> corner.y() == 10);
    }

    @Test
    void aColliderThatKeepsMovingStarvesNoOtherTile() {
        Entity cart = yard.spawn(box(3, 1, 3, 2, 2, 2));
        long made = yard.reach(60).flush().nav.stats().made();
        yard.spawn(wall().at(80, 2, 16));
        for (int frame = 0; frame < 60; frame++) {
            cart.setPosition(new Vector3d(3 + frame / 10.0, 1, 3));
            yard.world.update(1.0 / 60);
            yard.make(1);
        }
        assertThat(yard.nav.stats().made() - made).isBetween(4L, 10L);
        assertThat(yard.nav.isReady(at(80, 16))).isTrue();
        assertThat(yard.nav.isReady(at(16, 16))).isTrue();
        assertThat(yard.nav.nearest(at(8.9, 3)).distance(at(8.9, 3))).isGreaterThan(1.3);
    }
}
