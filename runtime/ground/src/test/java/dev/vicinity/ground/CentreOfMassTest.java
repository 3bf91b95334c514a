package dev.vicinity.ground;

import static dev.vicinity.ground.Figures.collider;
import static dev.vicinity.ground.Figures.vector;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.jme3.bullet.PhysicsSpace;
import com.jme3.bullet.objects.PhysicsRigidBody;
import com.jme3.math.Vector3f;
import dev.vicinity.Entity;
import dev.vicinity.StreamingPoint;
import dev.vicinity.option.Settings;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class CentreOfMassTest {
    private final Site site = new Site();

    @BeforeEach
    void resolve() {
        site.world.setResolver(new Figures());
        site.terrain.setDrawn(false);
    }

    @AfterEach
    void close() {
        site.close();
    }

    /** Each with its centre, and the moment of inertia of a kilogram of it about an axis through that. */
    static Stream<Arguments> solids() {
        EntityRecord hull = collider("shape", "mesh");
        EntityRecord bare = EntityRecord.named("bare");
        Vector3d up = new Vector3d(0, 1, 0);
        Vector3d across = new Vector3d(1, 0, 0);
        return Stream.of(
                Arguments.of(hull.withModel("post"), new Vector3d(0, 1, 0), across, 4.16 / 12),
                Arguments.of(hull.withModel("corner"), new Vector3d(1), up, 1.2),
                Arguments.of(hull.withModel("corner"), new Vector3d(1), new Vector3d(1).normalize(), 1.6),
                Arguments.of(hull.withModel("corner").scaled(-2, 1, 1), new Vector3d(-2, 1, 1), up, 3.0),
                Arguments.of(hull.withModel("sheet"), new Vector3d(1, 2, 0), up, 4.0 / 12),
                Arguments.of(hull.withModel("ball"), new Vector3d(), up, 0.4),
                Arguments.of(collider("shape", "bounds").withModel("corner"), new Vector3d(2), up, 32.0 / 12),
                Arguments.of(collider("shape", "sphere", "offset", vector(3, 0, 0)), new Vector3d(3, 0, 0), up, 0.1),
                Arguments.of(collider("shape", "capsule", "size", vector(2, 4, 2)), new Vector3d(), across, 1.21),
                // 1 m³ at 0 and 8 m³ at 9.
                Arguments.of(
                        collider().withChildren(List.of(collider().at(9, 0, 0).scaled(2, 2, 2))),
                        new Vector3d(8, 0, 0),
                        up,
                        (1.0 / 6 + 64 + 8 * (8.0 / 12 + 1)) / 9),
                Arguments.of(
                        bare.withChildren(
                                List.of(collider().at(0, 0, 0), collider().at(4, 4, 0))),
                        new Vector3d(2, 2, 0),
                        new Vector3d(1, 1, 0).normalize(),
                        1.0 / 6),
                // A corner of 32/3 m³ around 1, 1, 1, and a box as large around 1, 1, -5.
                Arguments.of(
                        hull.withModel("corner")
                                .withChildren(List.of(
                                        collider("size", vector(2, 2, 8.0 / 3)).at(1, 1, -5))),
                        new Vector3d(1, 1, -2),
                        new Vector3d(0, 0, 1),
                        (1.2 + 8.0 / 12) / 2));
    }

    @ParameterizedTest
    @MethodSource("solids")
    void aBodyHasTheCentreAndTheInertiaOfItsShapes(EntityRecord solid, Vector3d centre, Vector3d axis, double inertia) {
        spawn(solid.withComponent("RigidBody", Table.of("mass", 5)));
        site.under(0, 0);
        PhysicsSpace theirs = new PhysicsSpace(PhysicsSpace.BroadphaseType.DBVT);
        site.ground.physics().useSpace(theirs);
        PhysicsRigidBody body = theirs.getRigidBodyList().iterator().next();
        Vector3f at = body.getPhysicsLocation(null);
        assertThat(centre.distance(at.x, at.y, at.z)).isLessThan(0.01);
        Vector3f about = new Vector3f((float) axis.x, (float) axis.y, (float) axis.z);
        assertThat((double)
                        body.getInverseInertiaWorld(null).invert().mult(about).dot(about))
                .isCloseTo(5 * inertia, within(0.15 * inertia));
    }

    @ParameterizedTest
    @MethodSource("solids")
    void aSpinningBodysOriginCirclesItsCentreWhichHasItsVelocity(EntityRecord solid, Vector3d centre) {
        Entity body = spawn(solid.withComponent(
                "RigidBody", Table.of("velocity", vector(2, 0, 0), "angularVelocity", vector(1, 2, 0))));
        site.run(60);
        Vector3d moved = centreOf(body, centre).sub(centre);
        assertThat(moved.distance(2, -9.81 * 61 / 120, 0)).isLessThan(0.02);
        assertThat(body.rotation().angle()).isGreaterThan(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"mesh", "bounds"})
    void aPostWithItsOriginAtItsFootStaysDownOnceItHasToppled(String shape) {
        site.land(0, 0, 0);
        site.source(0, 0);
        Entity post = spawn(post(shape).at(5, 0.2, 5).rotated(Transform.eulerDegrees(0, 0, 30)));
        site.run(300);
        assertThat(centreOf(post, new Vector3d(0, 2, 0)).y).isCloseTo(0.2, within(0.03));
        assertThat(post.position().y).isCloseTo(0.2, within(0.03));
    }

    @Test
    void aFastBodyWithAnOffsetDoesNotPassThroughAThinFloor() {
        spawn(collider("size", vector(50, 0.05, 50)));
        Entity body = spawn(collider("offset", vector(0, 3, 0))
                .at(0, 20, 0)
                .withComponent("RigidBody", Table.of("velocity", vector(0, -200, 0))));
        site.run(180);
        assertThat(centreOf(body, new Vector3d(0, 3, 0)).y).isCloseTo(0.525, within(0.03));
    }

    @Test
    void itsOriginStaysPutThroughReleasesSavesJumpsAndWraps(@TempDir Path folder) {
        site.streaming.configure(new Settings().wrap(4096, 4096));
        site.world.origin().followFirstSource();
        StreamingPoint source = site.source(0, 0);
        site.streaming.add(List.of(
                collider("size", vector(30, 1, 30)).at(1, -0.5, 9),
                post("mesh").at(0.5, 0.21, 9).rotated(Transform.eulerDegrees(0, 0, 90))));
        site.run(90);
        Vector3d rest = site.world.entities().find("post").position();
        assertThat(rest.distance(0.5, 0.2, 9)).isLessThan(0.02);
        for (double x : new double[] {2000, 4090, 1000, -20}) {
            source.setPosition(new Vector3d(x, 0, 0));
            site.run(10);
            site.streaming.save(folder.resolve("game.save"));
            site.streaming.restore(folder.resolve("game.save"));
            site.run(10);
        }
        assertThat(site.world.entities().find("post").position().distance(rest)).isLessThan(0.01);
    }

    @Test
    void underAStretchedParentABodyKeepsItsSizeInTheWorld() {
        Entity parent = spawn(EntityRecord.named("parent").scaled(3, 1, 1));
        Entity body = site.world
                .entities()
                .spawn(
                        collider().withComponent("RigidBody", Table.of("angularVelocity", vector(0, Math.PI / 2, 0))),
                        parent,
                        false);
        site.run(60);
        assertThat(body.scale().distance(3, 1, 1.0 / 3)).isLessThan(0.01);
        assertThat(site.under(0, 1.4).entity()).isEqualTo(body);
        assertThat(site.under(0.6, 0)).isNull();
    }

    private static EntityRecord post(String shape) {
        return EntityRecord.named("post")
                .withModel("post")
                .withComponent("Collider", Table.of("shape", shape))
                .withComponent("RigidBody", Table.EMPTY);
    }

    private static Vector3d centreOf(Entity body, Vector3d local) {
        return body.rotation().transform(local, new Vector3d()).add(body.position());
    }

    private Entity spawn(EntityRecord record) {
        return site.world.entities().spawn(record);
    }
}
