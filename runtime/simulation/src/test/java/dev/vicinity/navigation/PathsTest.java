package dev.vicinity.navigation;

import static dev.vicinity.navigation.Yard.at;
import static dev.vicinity.navigation.Yard.box;
import static dev.vicinity.navigation.Yard.end;
import static dev.vicinity.navigation.Yard.length;
import static dev.vicinity.navigation.Yard.wall;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.jme3.asset.DesktopAssetManager;
import dev.vicinity.Entity;
import dev.vicinity.Vicinity;
import dev.vicinity.navigation.NavPath.Result;
import dev.vicinity.option.Radii;
import dev.vicinity.option.Settings;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PathsTest {
    private final Yard yard = new Yard();

    @AfterEach
    void close() {
        yard.close();
    }

    @Test
    void openGroundIsCrossedInAStraightLine() {
        yard.land(Table.EMPTY);
        NavPath path = yard.reach(200).flush().nav.path(at(-120, -37), at(150, 101));

        assertThat(path.result()).isEqualTo(Result.COMPLETE);
        assertThat(path.corners()).hasSize(2);
        assertThat(end(path).distance(at(150, 101))).isLessThan(1e-6);
        assertThat(yard.nav.path(at(0, 0), at(64, 64)).corners()).hasSize(2);
        assertThat(yard.nav.path(at(32, -50), at(32, 90)).corners()).hasSize(2);
        assertThat(length(yard.nav.path(at(5, 5), at(5, 5)))).isLessThan(0.01);
    }

    @Test
    void aPathEndsWhereTheTilesDoOrAsNearAsItCan() {
        yard.land(Table.EMPTY);
        yard.addUnseen(box(16, 2, 16, 8, 4, 8));
        yard.flush();

        NavPath out = yard.nav.path(at(2, 2), at(3000, 2));
        assertThat(out.result()).isEqualTo(Result.PARTIAL);
        assertThat(end(out).distance(at(32, 2))).isLessThan(0.01);
        for (Vector3d inside : List.of(at(13, 16), new Vector3d(14, 4, 16))) {
            NavPath in = yard.nav.path(at(2, 2), inside);
            assertThat(in.result()).isEqualTo(Result.BLOCKED);
            assertThat(end(in).distance(at(11.6, 16))).isLessThan(0.15);
        }
        NavPath up = yard.nav.path(at(2, 2), new Vector3d(5, 50, 5));
        assertThat(up.result()).isEqualTo(Result.BLOCKED);
        assertThat(end(up).distance(at(5, 5))).isLessThan(0.01);
        assertThat(yard.nav.path(at(2, 2), new Vector3d(5, 3, 5)).result()).isEqualTo(Result.COMPLETE);
        assertThat(yard.nav.path(at(2, 2), at(11.9, 16)).result()).isEqualTo(Result.COMPLETE);
        assertThat(yard.nav.path(new Vector3d(16, 4, 16), at(3000, 2)).result()).isEqualTo(Result.BLOCKED);
        assertThat(yard.nav.path(at(3000, 2), at(2, 2))).isEqualTo(new NavPath(List.of(), Result.PARTIAL));
        assertThat(yard.nav.nearest(at(3000, 2))).isNull();
    }

    @ParameterizedTest
    @ValueSource(strings = {"box", "capsule", "mesh"})
    void aTargetInsideAThinColliderIsBlockedAndOneOnItsSurfaceIsNot(String shape) {
        yard.land(Table.EMPTY);
        for (double x = 16; x < 16.2; x += 0.03) {
            Entity thin = yard.spawn(box(x, 1, 16, 0.2, 3, shape.equals("capsule") ? 0.2 : 12)
                    .withModel("@builtin::meshes.cube")
                    .withComponent("Collider", Table.of("shape", shape)));
            yard.flush();

            for (double aside : new double[] {-0.15, -0.1, -0.05, 0, 0.05, 0.1, 0.15}) {
                assertThat(yard.nav.path(at(2, 2), at(x + aside, 16)).result())
                        .as("%s beside %s", aside, x)
                        .isEqualTo(Math.abs(aside) < 0.1 ? Result.BLOCKED : Result.COMPLETE);
            }
            thin.destroy();
        }
    }

    @Test
    void aTargetWithNoHeightIsOnTheFloorOfAValley() {
        yard.spawn(box(16, -40, 16, 30, 1, 30));
        assertThat(yard.flush().across().result()).isEqualTo(Result.COMPLETE);
    }

    @Test
    void twoSourcesFarApartEachHaveTheirMesh() {
        yard.land(Table.of("size", 0));
        double far = 1e7;
        yard.streaming.addSource(at(far + 16, 16 - far), Radii.of(10));
        yard.addUnseen(wall());
        yard.addUnseen(wall().at(far + 16, 2, 16 - far));

        NavPath near = yard.flush().across();
        NavPath there = yard.nav.path(at(far + 6, 16 - far), at(far + 26, 16 - far));
        assertThat(length(there)).isGreaterThan(23).isCloseTo(length(near), within(1e-6));
        assertThat(yard.nav.path(at(6, 16), at(far + 6, 16 - far)).result()).isEqualTo(Result.PARTIAL);
    }

    @ParameterizedTest
    @CsvSource({"0.75, BLOCKED", "0.95, COMPLETE"})
    void aDoorIsPassableIfItIsWideEnough(double width, Result result) {
        yard.land(Table.EMPTY);
        yard.addUnseen(box(16, 2, 6 - width / 2, 0.2, 4, 20));
        yard.addUnseen(box(16, 2, 26 + width / 2, 0.2, 4, 20));
        assertThat(yard.flush().across().result()).isEqualTo(result);
    }

    @ParameterizedTest
    @CsvSource({"0.175, 0.35, false", "0.25, 0.5, true", "2.3, 1, false", "2.2, 1, true"})
    void aStepAndACeilingGoByTheWalkersSize(double middle, double height, boolean isInTheWay) {
        yard.land(Table.EMPTY);
        yard.addUnseen(box(16, middle, 16, 3, height, 12));
        assertThat(yard.isInTheWay()).isEqualTo(isInTheWay);
    }

    @ParameterizedTest
    @CsvSource({"45, COMPLETE", "47, BLOCKED"})
    void aSlopeIsWalkedUpToTheLimitWhateverTheStep(double degrees, Result result) {
        yard.land(Table.EMPTY);
        yard.ground
                .terrain()
                .setHeights((x, z) -> Math.max(0, Math.min(x - 12, 8)) * Math.tan(Math.toRadians(degrees)) + 90_000);
        yard.addUnseen(box(3, 0, 3, 1, 1, 1));
        yard.nav.configure(new NavSettings().step(0));
        assertThat(yard.flush().across().result()).isEqualTo(result);
    }

    @Test
    void onHillsTheCornersFollowTheGround() {
        yard.land(Table.of("noise", Table.of("amplitude", 12, "wavelength", 120)));
        yard.addUnseen(wall().onGround());
        NavPath path = yard.reach(70).flush().nav.path(at(-40, 16), at(70, 16));

        assertThat(path.result()).isEqualTo(Result.COMPLETE);
        assertThat(path.corners()).anyMatch(corner -> Math.abs(corner.z() - 16) > 6);
        for (int i = 1; i < path.corners().size(); i++) {
            Vector3dc corner = path.corners().get(i);
            assertThat(corner.y()).isCloseTo(yard.ground.terrain().heightAt(corner.x(), corner.z()), within(0.03));
            Vector3d middle = corner.lerp(path.corners().get(i - 1), 0.5, new Vector3d());
            assertThat(middle.y).isCloseTo(yard.ground.terrain().heightAt(middle.x, middle.z), within(0.5));
        }
    }

    @Test
    void aPlaceAtWaistHeightBelongsToTheFloorUnderIt() {
        yard.land(Table.EMPTY);
        yard.addUnseen(box(16, 0.5, 16, 4, 1, 4));
        assertThat(yard.flush().nav.nearest(new Vector3d(13.6, 1, 16)).y).isZero();
        assertThat(yard.nav.nearest(new Vector3d(14.1, 1, 16)).y).isEqualTo(1);
    }

    @Test
    void aBridgeIsWalkedOverAndUnder() {
        yard.land(Table.EMPTY);
        yard.addUnseen(box(32, 3.9, 16, 20, 0.2, 4));
        double tilt = Math.atan2(4, 12);
        yard.addUnseen(box(16, 1.9, 16, Math.hypot(4, 12), 0.2, 4).rotated(new Quaterniond().rotateZ(tilt)));
        yard.reach(20).flush();

        NavPath up = yard.nav.path(at(40, 16), new Vector3d(40, 4, 16));
        assertThat(up.result()).isEqualTo(Result.COMPLETE);
        assertThat(end(up).y()).isCloseTo(4, within(0.01));
        assertThat(length(up)).isBetween(56.0, 63.0);
        assertThat(yard.nav.nearest(new Vector3d(36, 4, 17.9)).y).isCloseTo(4, within(0.01));
        assertThat(yard.nav.path(at(36, 5), at(36, 27)).corners()).hasSize(2);
        assertThat(yard.nav.nearest(new Vector3d(16, 2, 16)).y).isCloseTo(2, within(0.05));
    }

    @Test
    void aStairLeadsUpEveryStoreyOfATallTower() {
        List<EntityRecord> steps = new ArrayList<>();
        for (int i = 0; i < 120; i++) {
            double angle = 2 * Math.PI * i / 12;
            steps.add(box(3 * Math.cos(angle), 0.3 * i, 3 * Math.sin(angle), 3, 0.2, 2.6)
                    .rotated(new Quaterniond().rotateY(-angle)));
        }
        yard.addUnseen(EntityRecord.named("stair").at(16, 200_000, 16).withChildren(steps));
        yard.addUnseen(box(16, -1, 16, 30, 2, 30));

        NavPath path = yard.flush().nav.path(new Vector3d(19, 200_000, 16), new Vector3d(19, 200_032.5, 16));
        assertThat(path.result()).isEqualTo(Result.COMPLETE);
        assertThat(end(path).y()).isCloseTo(200_032.5, within(0.05));
        assertThat(length(path)).isBetween(9 * 11.0, 9 * 14.0);
        assertThat(yard.across().corners()).hasSize(2);
    }

    @ParameterizedTest
    @CsvSource({"64, 0", "50, 13"})
    void aPathGoesRoundTheSeam(double cell, double origin) {
        double period = 20 * cell;
        yard.streaming.configure(
                new Settings().cellSize(cell).gridOrigin(origin, 0).wrap(period, period));
        yard.addUnseen(box(period / 2, -1, period / 2, period, 2, period));
        yard.addUnseen(wall().at(origin + 0.2, 2, 16));
        yard.source.setPosition(at(origin + 3 * period, 16));

        NavPath path = yard.flush().nav.path(at(origin + period - 8, 16), at(origin + 8, 16));
        assertThat(path.result()).isEqualTo(Result.COMPLETE);
        assertThat(length(path)).isBetween(20.0, 22.0);
        assertThat(end(path).distance(at(origin + period + 8, 16))).isLessThan(0.01);
    }

    @Test
    void tilesFollowTheSourceWithABandAndLeaveNothingBehind() {
        yard.land(Table.EMPTY);
        yard.reach(40).flush();
        NavStats first = yard.nav.stats();
        assertThat(yard.nav.isReady(at(-20, 16))).isTrue();
        yard.source.setPosition(at(55, 16));
        assertThat(yard.flush().nav.isReady(at(-20, 16))).isTrue();
        yard.source.setPosition(at(65, 16));
        assertThat(yard.flush().nav.isReady(at(-20, 16))).isFalse();

        yard.source.setPosition(at(3216, 16));
        assertThat(yard.flush().nav.stats().bytes()).isEqualTo(first.bytes());
        yard.source.remove();
        assertThat(yard.flush().nav.stats().tiles()).isZero();
    }

    @Test
    void theNearestTileComesFirstAndAFrameNeverWaits() {
        yard.land(Table.EMPTY);
        yard.reach(100).world.update(0.1);
        assertThat(yard.nav.stats().tiles()).isZero();
        yard.make(1);
        yard.world.update(6);

        assertThat(yard.nav.stats().tiles()).isEqualTo(1);
        assertThat(yard.nav.isReady(at(16, 16))).isTrue();
        assertThat(yard.findings()).contains("navigation-lagging");
        assertThat(yard.flush().findings()).doesNotContain("navigation-lagging");
    }

    @Test
    void aTileThatFailsIsExplainedAndTriedAgain() {
        Entity ground = yard.land(Table.EMPTY);
        AtomicBoolean fails = new AtomicBoolean(true);
        yard.ground.terrain().setHeights((x, z) -> fails.get() && x == 20 && z == 20 ? Double.NaN : 0);

        assertThat(yard.flush().nav.stats().failed()).isEqualTo(1);
        assertThat(yard.findings()).contains("navigation-failed");
        assertThat(yard.streaming.explain(ground.id()).text())
                .contains("navigation tile around x = 16, z = 16 cannot be made", "x = 20, z = 20");
        fails.set(false);
        yard.world.step(1);
        assertThat(yard.across().result()).isEqualTo(Result.COMPLETE);
    }

    @Test
    void wrongInputIsRefusedByName() {
        assertThatThrownBy(() -> new NavSettings().radius(Double.NaN)).hasMessageContainingAll("radius", "above 0");
        assertThatThrownBy(() -> new NavSettings().slope(90)).hasMessageContaining("slope");
        assertThatThrownBy(() -> yard.nav.path(at(0, 0), at(Double.NaN, 0))).hasMessageContaining("to");
        try (Vicinity other = new Vicinity(new DesktopAssetManager(true))) {
            assertThat(Navigation.of(other).isReady(at(0, 0))).isFalse();
            assertThatThrownBy(() -> Navigation.of(other).nearest(at(0, 0))).hasMessageContaining("configure");
        }
    }
}
