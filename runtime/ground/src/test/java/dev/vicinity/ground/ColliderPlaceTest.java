package dev.vicinity.ground;

import static dev.vicinity.ground.Figures.collider;
import static dev.vicinity.ground.Figures.vector;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.vicinity.Entity;
import dev.vicinity.option.Radii;
import dev.vicinity.option.Settings;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import java.awt.geom.Line2D;
import java.awt.geom.Rectangle2D;
import java.util.List;
import java.util.Random;
import org.joml.Matrix4x3d;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ColliderPlaceTest {
    private final Site site = new Site();

    @BeforeEach
    void resolve() {
        site.world.setResolver(new Figures());
    }

    @AfterEach
    void close() {
        site.close();
    }

    @Test
    void aRayMeetsABoxOnlyIfItCrossesIt() {
        Random dice = new Random(1);
        for (int box = 0; box < 40; box++) {
            double width = dice.nextDouble(0.2, 8);
            double depth = dice.nextDouble(1, 25);
            Quaterniond turn = new Quaterniond().rotateY(dice.nextDouble(Math.PI));
            Entity wall = spawn(
                    collider("shape", "box").at(0, 2, 0).scaled(width, 4, depth).rotated(turn));
            for (int i = 0; i < 500; i++) {
                Vector3d from = new Vector3d(dice.nextDouble(-20, 20), 0.9, dice.nextDouble(-20, 20));
                Vector3d to = new Vector3d(dice.nextDouble(-20, 20), 0.9, dice.nextDouble(-20, 20));
                Line2D line = new Line2D.Double(from.x, from.z, to.x, to.z);
                Rectangle2D outer =
                        new Rectangle2D.Double(-width / 2 - 0.05, -depth / 2 - 0.05, width + 0.1, depth + 0.1);
                Rectangle2D inner =
                        new Rectangle2D.Double(-width / 2 + 0.05, -depth / 2 + 0.05, width - 0.1, depth - 0.1);
                if (!outer.contains(line.getP1()) && outer.intersectsLine(line) == inner.intersectsLine(line)) {
                    assertThat(ray(turn.transform(from), turn.transform(to)) != null)
                            .as("from %s to %s", from, to)
                            .isEqualTo(inner.intersectsLine(line));
                }
            }
            wall.destroy();
        }
    }

    @ParameterizedTest
    @CsvSource({"post, 1, 2", "post, 3, 6", "sheet, 1, 4", "wire, 1, 2", ", 1, 0.5"})
    void boundsAreTheModelsBox(String model, double scale, double top) {
        EntityRecord record = collider("shape", "bounds").scaled(scale, scale, scale);
        spawn(model == null ? record : record.withModel(model));
        assertThat(site.under(0.1, 0).position().y()).isCloseTo(top, within(0.01));
    }

    @ParameterizedTest
    @ValueSource(strings = {"box", "sphere", "capsule", "bounds", "mesh"})
    void sizeAndOffsetAreInTheEntitysOwnSpace(String shape) {
        Entity entity = spawn(collider("shape", shape, "size", vector(2, 6, 2), "offset", vector(50, 1, 0))
                .withModel("ball")
                .at(0, 10, 0)
                .rotated(Transform.eulerDegrees(0, 90, 0))
                .scaled(2, 2, 2));
        assertThat(site.under(0, 0)).isNull();
        assertThat(site.under(0, -100).position().y()).isCloseTo(18, within(0.05));
        assertThat(ray(new Vector3d(9, 12, -100), new Vector3d(0, 12, -100))
                        .position()
                        .x())
                .isCloseTo(2, within(0.05));
        entity.component("Collider").set("offset", null);
        assertThat(site.under(0, -100)).isNull();
        assertThat(site.under(0, 0).position().y()).isCloseTo(16, within(0.05));
    }

    @ParameterizedTest
    @CsvSource({"mesh, wire", "mesh, nothing", "bounds, nothing"})
    void whatHasNoSurfaceIsInNoOnesWay(String shape, String model) {
        spawn(collider("shape", "box", "size", vector(20, 1, 20)).at(0, -5.5, 0));
        Entity unseen = spawn(collider("shape", shape).withModel(model));
        assertThat(site.under(0.3, 0.3).position().y()).isCloseTo(-5, within(0.01));

        Entity ball = spawn(collider("shape", "sphere", "size", vector(0.2, 0.2, 0.2))
                .withComponent("RigidBody", Table.EMPTY)
                .at(0.3, 3, 0.3));
        site.run(150);
        assertThat(ball.position().y).isCloseTo(-4.9, within(0.05));

        unseen.component("Model").set("model", "post");
        assertThat(site.under(0.1, 0).position().y()).isCloseTo(2, within(0.01));
    }

    @Test
    void anAxisThatASizeLeavesOutStaysAsItWas() {
        spawn(collider("shape", "bounds", "size", Table.of("x", 8)).withModel("post"));
        assertThat(site.under(3.9, 0.15).position().y()).isCloseTo(2, within(0.01));
        assertThat(site.under(3.9, 0.25)).isNull();
    }

    @Test
    void aModelInMillimetresCollidesAtTheSizeThatItIsDrawn() {
        spawn(collider("shape", "mesh", "size", vector(1000, 1000, 1000))
                .withModel("ball")
                .scaled(0.001, 0.001, 0.001));
        assertThat(ray(new Vector3d(0.01, 2, 0), new Vector3d()).position().y()).isCloseTo(0.5, within(0.01));
    }

    @Test
    void badSizesAndOffsetsAreRefusedByName() {
        assertThatThrownBy(() -> spawn(collider("size", vector(1, -2, 1))))
                .hasMessageContainingAll("size.y", "above 0");
        assertThatThrownBy(() -> spawn(collider("size", "big"))).hasMessageContainingAll("size", "a vector");
        assertThatThrownBy(() -> spawn(collider("offset", Table.of("w", 1))))
                .hasMessageContainingAll("offset", "\"w\"");
        assertThatThrownBy(() -> spawn(collider("offset", vector(1e6, 0, 0)))).hasMessageContaining("offset.x");
    }

    /** A ray at the middle of a face, as the product of the matrices places that, meets it there and from outside. */
    @ParameterizedTest
    @CsvSource({"mesh, -1", "mesh, 0", "mesh, 1", "bounds, -1", "bounds, 0", "bounds, 1"})
    void underMirrorsAndShearsAColliderIsWhereItsModelIsDrawn(String shape, int levelOfTheBody) {
        Random random = new Random(7);
        for (int round = 0; round < 25; round++) {
            List<Transform> chain = List.of(anyPlace(random), anyPlace(random), anyPlace(random));
            Matrix4x3d matrix = new Matrix4x3d();
            chain.forEach(each ->
                    matrix.translate(each.position()).rotate(each.rotation()).scale(each.scale()));
            EntityRecord tree = collider("shape", shape).withModel("corner").placed(chain.get(2));
            for (int level = 1; level >= 0; level--) {
                tree = EntityRecord.named("parent").placed(chain.get(level)).withChildren(List.of(tree));
                tree = level == levelOfTheBody ? tree.withComponent("RigidBody", Table.EMPTY) : tree;
            }
            Entity top = spawn(tree);
            boolean isMesh = shape.equals("mesh");
            Vector3d face = matrix.transformPosition(isMesh ? new Vector3d(4.0 / 3) : new Vector3d(4, 1, 3));
            Vector3d out = matrix.normal(new Matrix4x3d())
                    .transformDirection(isMesh ? new Vector3d(1) : new Vector3d(1, 0, 0))
                    .normalize();
            RayHit hit = ray(face.fma(3, out, new Vector3d()), face.fma(-0.1, out, new Vector3d()));
            assertThat(hit.position().distance(face)).as("round %d", round).isLessThan(0.02);
            assertThat(hit.normal().dot(out)).as("round %d", round).isGreaterThan(0.98);
            top.destroy();
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {1, -1})
    void aBallRestsOnAMeshWhetherThatIsMirroredOrNot(double mirror) {
        spawn(collider("shape", "mesh").withModel("post").scaled(20 * mirror, 1, 20));
        Entity ball = spawn(Site.body("sphere", 1, 4, -2, Table.EMPTY));
        site.run(120);
        assertThat(ball.position().y).isCloseTo(2.5, within(0.02));
    }

    @ParameterizedTest
    @ValueSource(strings = {"capsule", "bounds", "mesh"})
    void aCharacterStandsOnItsCollider(String shape) {
        spawn(collider("size", vector(40, 1, 40), "offset", vector(0, -0.5, 0)));
        EntityRecord post = shape.equals("capsule")
                ? collider("shape", shape, "size", vector(0.4, 2, 0.4), "offset", vector(0, 1, 0))
                : collider("shape", shape).withModel("post");
        Entity walker = spawn(post.at(0, 1, 0).withComponent("Character", Table.of("speed", 2)));
        site.run(60);
        site.ground.physics().move(walker.component("Character"), new Vector3d(1, 0, 0));
        site.run(60);
        assertThat(walker.position().distance(2, 0, 0)).isLessThan(0.05);
        assertThat(walker.component("Character").get("grounded")).isEqualTo(true);
    }

    @Test
    void aCharactersColliderTakesItsHeading() {
        spawn(collider("size", vector(40, 1, 40), "offset", vector(0, -0.5, 0)));
        Entity walker = spawn(collider("offset", vector(0, 0.5, 3)).withComponent("Character", Table.EMPTY));
        site.run(10);
        walker.setRotation(Transform.eulerDegrees(20, 90, 0));
        site.run(10);
        assertThat(walker.position().length()).isLessThan(0.02);
        assertThat(walker.component("Character").get("grounded")).isEqualTo(true);
        assertThat(site.under(3, 0).entity()).isEqualTo(walker);
        assertThat(site.under(0, 3).entity()).isNotEqualTo(walker);
    }

    @ParameterizedTest
    @ValueSource(strings = {"box", "bounds", "mesh"})
    void aBodyWaitsForAColliderThatReachesUnderItFromACellThatIsAway(String shape) {
        site.streaming.configure(new Settings().cellSize(64));
        site.streaming.add(List.of(collider("shape", shape, "size", vector(20, 2, 20), "offset", vector(-128, 0, 0))
                .withModel("post")
                .at(160, 0, 32)));
        site.streaming.addSource(new Vector3d(-900, 0, 0), Radii.of(10));
        Entity over = spawn(Site.body("box", 40, 9, 32, Table.EMPTY));
        Entity beside = spawn(Site.body("box", 160, 9, 32, Table.EMPTY));
        site.run(30);
        assertThat(over.position().y).isEqualTo(9);
        assertThat(beside.position().y).isLessThan(8);
    }

    private static Transform anyPlace(Random random) {
        return Transform.IDENTITY
                .withPosition(random.nextDouble(9), random.nextDouble(9), random.nextDouble(9))
                .withRotation(Transform.eulerDegrees(random.nextInt(360), random.nextInt(360), random.nextInt(360)))
                .withScale(anyScale(random), anyScale(random), anyScale(random));
    }

    private static double anyScale(Random random) {
        return random.nextDouble(0.6, 1.8) * (random.nextInt(3) == 0 ? -1 : 1);
    }

    private Entity spawn(EntityRecord record) {
        return site.world.entities().spawn(record);
    }

    private RayHit ray(Vector3d from, Vector3d to) {
        return site.ground.physics().raycast(from, to);
    }
}
