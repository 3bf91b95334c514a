package dev.vicinity.navigation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.jme3.collision.CollisionResult;
import com.jme3.collision.CollisionResults;
import com.jme3.math.Ray;
import com.jme3.math.Vector3f;
import com.jme3.scene.Geometry;
import dev.vicinity.BakeOptions;
import dev.vicinity.Pick;
import dev.vicinity.ground.RayHit;
import dev.vicinity.ground.StampHandle;
import dev.vicinity.ground.Terrain;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.module.ModuleHost;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Stamp;
import dev.vicinity.record.StoredStamp;
import dev.vicinity.record.Table;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Drawn, solid and navigable ground are one surface under stamps. */
class StampedGroundTest {
    /** Tiles of 32 m with samples every 2 m, so that stamps lie across many borders and three levels of detail are near. */
    private static final Table LAND = Table.of(
            "size",
            0,
            "tileSize",
            32,
            "resolution",
            17,
            "drawRadius",
            400,
            "collisionRadius",
            250,
            "noise",
            Table.of("seed", 5, "amplitude", 8, "wavelength", 300));

    @AutoClose
    private final Yard yard = new Yard();

    private final Terrain terrain = yard.ground.terrain();

    @Test
    void theyAgreeAcrossTileBordersAndLevelsOfDetailAsStampsComeChangeAndGo() {
        Random random = new Random(1);
        terrain.setDrawn(true);
        yard.spawn(EntityRecord.named("Ground").withComponent("TerrainStream", LAND));
        yard.reach(30).flush();
        List<StampHandle> stamps = new ArrayList<>();
        for (int i = 0; i < 24; i++) {
            stamps.add(terrain.put(new StoredStamp("s" + i, i, any(random, i < 9 ? 40 : 220))));
        }
        assertAgreement(random);
        for (int i = 0; i < stamps.size(); i += 3) {
            stamps.get(i).set(any(random, 40));
            stamps.get(i + 1).remove();
        }
        assertAgreement(random);
    }

    @Test
    void aPathGoesRoundAHoleAndStraightOnceThatIsFilled() {
        yard.land(Table.EMPTY);
        assertThat(yard.isInTheWay()).isFalse();
        StampHandle pit = terrain.hole(new Stamp.Hole(Stamp.Outline.disc(16, 16, 4)));
        assertThat(Yard.length(yard.across())).as("with no step between").isGreaterThan(21);
        pit.remove();
        assertThat(yard.isInTheWay()).isFalse();
    }

    @Test
    void aStoredTileOfTheMeshIsNotUsedOnceAHoleIsInIt(@TempDir Path folder) {
        yard.land(Table.EMPTY);
        yard.add(Yard.box(4, 1, 4, 1, 2, 1));
        yard.streaming.bake(folder.resolve("a.world"), new BakeOptions().navigation(true));
        yard.streaming.clear();
        yard.streaming.open(folder.resolve("a.world"));
        assertThat(yard.isInTheWay()).isFalse();
        terrain.hole(new Stamp.Hole(Stamp.Outline.rectangle(16, 16, 2, 10)));
        assertThat(yard.isInTheWay()).isTrue();
    }

    @Test
    void aColliderThatStandsOnAStampFarFromATileStillChangesThatTile() {
        yard.land(Table.EMPTY);
        yard.addUnseen(EntityRecord.named("post")
                .at(16, 0, 70)
                .onGround()
                .withChildren(List.of(Yard.box(0, 2, -54, 1, 4, 12))));
        assertThat(yard.isInTheWay()).isTrue();
        terrain.flatten(new Stamp.Flatten(Stamp.Outline.disc(16, 70, 3), 10.0, 0, null));
        assertThat(yard.isInTheWay()).isFalse();
    }

    private void assertAgreement(Random random) {
        yard.flush().world.sceneRoot().updateGeometricState();
        List<Geometry> pieces = yard.world.sceneRoot().descendantMatches(Geometry.class);
        Set<Double> levels = new HashSet<>();
        int holes = 0;
        int walkable = 0;
        for (int i = 0; i < 1500; i++) {
            int reach = i % 2 == 0 ? 24 : 170;
            // Every third place lies beside a border of tiles.
            double x = i % 3 == 0
                    ? 32 * random.nextInt(-reach / 32, reach / 32 + 2) + random.nextDouble(-0.01, 0.01)
                    : 16 + random.nextDouble(-reach, reach);
            double z = 16 + random.nextDouble(-reach, reach);
            Double height = terrain.heightAt(x, z);
            if (isAtARim(x, z)) {
                continue;
            }
            RayHit solid = yard.ground.physics().raycast(new Vector3d(x, 99, z), new Vector3d(x, -99, z));
            Pick picked = yard.world.entities().pick(new Vector3d(x, 99, z), new Vector3d(x, -99, z));
            CollisionResult drawn = drawn(pieces, x, z);
            Vector3dc floor = reach == 24 ? floorAt(x, height == null ? terrain.bareHeightAt(x, z) : height, z) : null;
            if (height == null) {
                holes++;
                assertThat(Arrays.asList(solid, picked, drawn, floor))
                        .as("in a hole at %f, %f", x, z)
                        .containsOnlyNulls();
                continue;
            }
            assertThat(solid.position().y()).as("solid at %f, %f", x, z).isCloseTo(height, within(0.01));
            assertThat(picked.position().y()).as("picked at %f, %f", x, z).isCloseTo(height, within(0.01));
            double apart = 2 << Integer.parseInt(drawn.getGeometry().getName().split(" ", 3)[1]);
            levels.add(apart);
            assertThat((double) drawn.getContactPoint().y)
                    .as("drawn at %f, %f", x, z)
                    .isCloseTo(between(x, z, apart), within(0.01));
            if (floor != null) {
                walkable++;
                assertThat(floor.y()).as("navigable at %f, %f", x, z).isCloseTo(height, within(0.02));
            }
        }
        assertThat(levels).contains(2.0, 4.0, 8.0);
        assertThat(holes).isGreaterThan(20);
        assertThat(walkable).isGreaterThan(200);
    }

    private boolean isAtARim(double x, double z) {
        return Stream.of(
                                terrain.heightAt(x - 0.01, z),
                                terrain.heightAt(x + 0.01, z),
                                terrain.heightAt(x, z - 0.01),
                                terrain.heightAt(x, z + 0.01))
                        .map(Objects::isNull)
                        .distinct()
                        .count()
                > 1;
    }

    /** On the triangles between the samples that are so far apart, some of which may lie in holes. */
    private double between(double x, double z, double apart) {
        double minX = Math.floor(x / apart) * apart;
        double minZ = Math.floor(z / apart) * apart;
        double u = (x - minX) / apart;
        double v = (z - minZ) / apart;
        double least = sample(minX, minZ);
        double third = u >= v ? sample(minX + apart, minZ) : sample(minX, minZ + apart);
        return least + Math.max(u, v) * (third - least) + Math.min(u, v) * (sample(minX + apart, minZ + apart) - third);
    }

    private double sample(double x, double z) {
        return yard.world.module(World.class, ModuleHost::entities).relief.heightAt(x, z);
    }

    private Vector3dc floorAt(double x, double y, double z) {
        Vector3dc floor = yard.nav.nearest(new Vector3d(x, y, z));
        return floor != null && Math.hypot(floor.x() - x, floor.z() - z) < 1e-6 ? floor : null;
    }

    private static CollisionResult drawn(List<Geometry> pieces, double x, double z) {
        CollisionResults hits = new CollisionResults();
        Ray down = new Ray(new Vector3f((float) x, 99, (float) z), new Vector3f(0, -1, 0));
        pieces.forEach(piece -> piece.collideWith(down, hits));
        return hits.getClosestCollision();
    }

    private static Stamp any(Random random, int reach) {
        double x = 16 + random.nextDouble(-reach, reach) * 0.7;
        double z = 16 + random.nextDouble(-reach, reach) * 0.7;
        double size = random.nextDouble(0.1, 0.2) * reach;
        Stamp.Outline outline = random.nextBoolean()
                ? Stamp.Outline.disc(x, z, size)
                : new Stamp.Outline(x, 0, z, 0, size, 2 * size, random.nextDouble(360));
        return switch (random.nextInt(3)) {
            case 0 -> new Stamp.Hole(outline);
            case 1 ->
                new Stamp.Flatten(
                        outline,
                        random.nextBoolean() ? null : random.nextDouble(-12, 4),
                        random.nextInt(4) * 6,
                        "#806040");
            default ->
                new Stamp.Road(List.of(
                        new Stamp.Point(x, null, z), new Stamp.Point(z, 1.0, -x), new Stamp.Point(-z, null, x)));
        };
    }
}
