package dev.vicinity.ground;

import static dev.vicinity.record.Stamp.Outline.disc;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.jme3.collision.CollisionResults;
import com.jme3.math.Ray;
import com.jme3.math.Vector3f;
import com.jme3.scene.Geometry;
import com.jme3.scene.VertexBuffer;
import dev.vicinity.Component;
import dev.vicinity.ground.internal.shape.Landscape;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.module.ModuleHost;
import dev.vicinity.record.Stamp;
import dev.vicinity.record.StoredStamp;
import dev.vicinity.record.Table;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class StampTest {
    @AutoClose
    private final Site site = new Site();

    private final Terrain terrain = site.terrain;

    @Test
    void allWithinAnEdgeIsLevelAndAllPastItsFalloffIsAsItWas() {
        Random random = new Random(1);
        site.land(3, 0, 1, "noise", Table.of("wavelength", 200));
        for (int round = 0; round < 40; round++) {
            double turn = random.nextDouble(360);
            double falloff = random.nextInt(3) * 5;
            StampHandle pad = terrain.flatten(
                    new Stamp.Flatten(new Stamp.Outline(7, 0, 9, 0, 30, 1.5, turn), 50.0, falloff, null));
            for (int i = 0; i < 50; i++) {
                Vector3d in = new Vector3d(random.nextDouble(-15, 15), 0, random.nextDouble(-0.75, 0.75))
                        .rotateY(Math.toRadians(turn))
                        .add(7, 0, 9);
                Vector3d out = new Vector3d(random.nextDouble(-15, 15), 0, 6.5 + falloff)
                        .rotateY(Math.toRadians(turn))
                        .add(7, 0, 9);
                assertThat(terrain.heightAt(in.x, in.z)).isEqualTo(50);
                assertThat(terrain.heightAt(out.x, out.z)).isEqualTo(terrain.bareHeightAt(out.x, out.z));
            }
            pad.remove();
        }
    }

    @Test
    void aRoadPassesThroughItsPointsSmoothlyAndIsLevelFromSideToSide() {
        site.land(0, 0, 0, "noise", Table.of("wavelength", 200));
        List<Stamp.Point> points = List.of(
                new Stamp.Point(0, 0.0, 0),
                new Stamp.Point(80, 6.0, 10),
                new Stamp.Point(120, 9.0, 90),
                new Stamp.Point(60, 2.0, 200));
        Stamp.Road road = new Stamp.Road(points, 3, 0, null);
        terrain.road(road);
        List<Stamp.Point> line = road.centreLine();
        assertThat(line).containsSubsequence(points).allMatch(point -> point.y() >= 0 && point.y() <= 9);
        for (int i = 2; i < line.size() - 1; i++) {
            Stamp.Point at = line.get(i);
            Vector3d way = way(line.get(i - 1), at);
            assertThat(Math.toDegrees(way.angle(way(line.get(i - 2), line.get(i - 1)))))
                    .isLessThan(4);
            for (double aside = -1.5; aside <= 1.5; aside += 0.5) {
                assertThat(terrain.heightAt(at.x() + way.z * aside, at.z() - way.x * aside))
                        .isCloseTo(at.y(), within(0.02));
            }
        }
    }

    /** However the stamps came to be as they are, the ground is as if they had been given at once. */
    @Test
    void heightsThatAreLeftToTheGroundFollowTheStampsUnderThem() {
        Random random = new Random(2);
        Component land = site.land(0, 0, 0, "noise", Table.of("wavelength", 100));
        for (int round = 0; round < 30; round++) {
            for (int i = 0; i < 10; i++) {
                String id = "s" + random.nextInt(25);
                double x = random.nextDouble(120);
                double z = random.nextDouble(120);
                Stamp stamp = random.nextInt(4) == 0
                        ? new Stamp.Road(List.of(new Stamp.Point(x, null, z), new Stamp.Point(z, null, x)))
                        : new Stamp.Flatten(disc(x, z, 12), random.nextInt(4) == 0 ? x : null, 8, null);
                StampHandle put = terrain.put(new StoredStamp(id, random.nextInt(20), stamp));
                assertThat(random.nextInt(4) > 0 || put.remove()).isTrue();
            }
            List<Double> heights = heights();
            land.set("size", 9000 + 256 * round);
            land.set("size", 16_384);
            assertThat(heights()).isEqualTo(heights);
        }
    }

    @Test
    void aChangeRebuildsOnlyTheTilesUnderItAndLeavesNoGapMeanwhile() {
        site.land(0, 0, 0, "size", 0, "tileSize", 32, "resolution", 17, "drawRadius", 500, "budgetMs", 0);
        site.source(0, 0);
        StampHandle road = terrain.road(road(0));
        site.streaming.flush();
        List<Geometry> before = shown();

        StampHandle pad = terrain.flatten(new Stamp.Flatten(disc(16, 16, 2), 3.0, 0, null));
        assertThat(terrain.isReady(new Vector3d(16, 0, 16))).isFalse();
        assertThat(terrain.isReady(new Vector3d(48, 0, 16))).isTrue();
        site.world.update(1.0 / 60);
        assertThat(shown()).isEqualTo(before);
        assertThat(site.under(16, 16).position().y()).isCloseTo(0, within(0.01));
        site.streaming.flush();
        assertThat(replaced(before)).containsExactly("terrain 0 0:0");
        assertThat(site.under(16, 16).position().y()).isCloseTo(3, within(0.01));

        // The worker is always a frame behind a stamp that is dragged, and what it has built still shows.
        for (int frame = 1; frame <= 20; frame++) {
            pad.set(new Stamp.Flatten(disc(16, 16, 2), 3.0 + frame, 0, null));
            site.build(Integer.MAX_VALUE);
            site.world.update(1.0 / 60);
            assertThat(shown()).hasSameSizeAs(before);
            assertThat(site.under(16, 16).position().y()).isCloseTo(2.0 + frame, within(0.01));
        }
        site.streaming.flush();

        List<Geometry> beforeTheRoad = shown();
        road.set(road(1));
        site.streaming.flush();
        assertThat(replaced(beforeTheRoad))
                .as("of a road that is 800 m long")
                .isNotEmpty()
                .hasSizeLessThan(7);
    }

    @Test
    void aPlaceLooksOnlyAtTheStampsThatTouchItHoweverLargeOthersAre() {
        site.land(0, 0, 0, "size", 0);
        terrain.flatten(new Stamp.Flatten(disc(0, 0, 1e9), 1.0, 1e6, null));
        terrain.road(
                new Stamp.Road(List.of(new Stamp.Point(-1e9, 0.0, -1e9 + 500), new Stamp.Point(1e9, 0.0, 1e9 + 500))));
        for (int i = 0; i < 10_000; i++) {
            terrain.flatten(new Stamp.Flatten(disc(i % 100 * 50, Math.floorDiv(i, 100) * -50, 5)));
        }
        Landscape land = (Landscape) site.world.module(World.class, ModuleHost::entities).relief;
        assertThat(land.stamps.over(40, -60, 60, -40).list()).hasSize(2);
        assertThat(terrain.heightAt(7, 507)).isZero();
    }

    @Test
    void aPathThatIsNarrowerThanTheSamplesIsPaintedWithoutGaps() {
        site.land(0, 0, 0, "size", 0, "tileSize", 32, "resolution", 9, "drawRadius", 300);
        site.source(0, 0);
        terrain.road(new Stamp.Road(
                List.of(new Stamp.Point(-400, null, -40), new Stamp.Point(400, null, 50)), 2, 0, "#ff0000"));
        site.streaming.flush();
        Map<Float, Integer> reddest = new HashMap<>();
        for (Geometry piece : shown()) {
            FloatBuffer places = piece.getMesh().getFloatBuffer(VertexBuffer.Type.Position);
            ByteBuffer colours = (ByteBuffer)
                    piece.getMesh().getBuffer(VertexBuffer.Type.Color).getData();
            for (int i = 0; i < piece.getMesh().getVertexCount(); i++) {
                int red = Byte.toUnsignedInt(colours.get(4 * i)) - Byte.toUnsignedInt(colours.get(4 * i + 1));
                reddest.merge(piece.getWorldTranslation().x + places.get(3 * i), red, Math::max);
            }
        }
        for (float x = -60; x <= 60; x += 4) {
            assertThat(reddest.get(x)).as("red over green at x = %f", x).isPositive();
        }
    }

    @Test
    void noSkirtHangsAcrossACave() {
        site.land(0, 0, 0, "size", 0, "tileSize", 32, "resolution", 9, "drawRadius", 300);
        site.source(0, 0);
        terrain.flatten(new Stamp.Flatten(disc(0, -20, 1), -30.0, 0, null));
        Ray underABorder = new Ray(new Vector3f(-5, -2, -3), Vector3f.UNIT_X);
        site.streaming.flush();
        assertThat(firstHit(underABorder)).isCloseTo(5, within(0.01f));
        terrain.hole(new Stamp.Hole(disc(8, 8, 3)));
        site.streaming.flush();
        assertThat(firstHit(underABorder)).isGreaterThan(30);
    }

    @Test
    void aStampWhoseHeightCannotBeHadYetComesOnceItCan() {
        AtomicBoolean fails = new AtomicBoolean(true);
        site.land(0, 0, 0);
        terrain.setHeights((x, z) -> fails.get() ? Double.NaN : x);
        terrain.flatten(new Stamp.Flatten(disc(10, 0, 5)));
        fails.set(false);
        site.run(1);
        assertThat(terrain.heightAt(13, 0)).isEqualTo(10);
    }

    private static Stamp.Road road(double firstHeight) {
        return new Stamp.Road(
                IntStream.rangeClosed(0, 40)
                        .mapToObj(i -> new Stamp.Point(20 * i - 400, i == 20 ? firstHeight : 0, -48))
                        .toList(),
                4,
                0,
                null);
    }

    private static Vector3d way(Stamp.Point from, Stamp.Point to) {
        return new Vector3d(to.x() - from.x(), 0, to.z() - from.z()).normalize();
    }

    private List<Double> heights() {
        return IntStream.range(0, 400)
                .mapToObj(i -> terrain.heightAt(i % 20 * 6.1, Math.floorDiv(i, 20) * 6.1))
                .toList();
    }

    private float firstHit(Ray ray) {
        CollisionResults hits = new CollisionResults();
        shown().forEach(piece -> piece.collideWith(ray, hits));
        return hits.size() == 0
                ? Float.POSITIVE_INFINITY
                : hits.getClosestCollision().getDistance();
    }

    private List<String> replaced(List<Geometry> before) {
        return shown().stream()
                .filter(piece -> !before.contains(piece))
                .map(Geometry::getName)
                .toList();
    }

    private List<Geometry> shown() {
        site.world.sceneRoot().updateGeometricState();
        return site.world.sceneRoot().descendantMatches(Geometry.class);
    }
}
