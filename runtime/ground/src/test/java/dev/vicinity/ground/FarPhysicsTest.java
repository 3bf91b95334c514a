package dev.vicinity.ground;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.jme3.bullet.PhysicsSpace;
import com.jme3.math.Vector3f;
import dev.vicinity.Entity;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FarPhysicsTest {
    @Test
    void aBallRollsTenThousandKilometresOutAsItDoesAtTheOriginThroughJumps() {
        Vector3d near = rollDownASlope(0);
        // A solid ball gains 5/7 of what a sliding one would: 1,078 m in 40 s.
        assertThat(near.x).isCloseTo(1078, within(15.0));
        assertThat(rollDownASlope(1e7).distance(near)).isLessThan(near.x / 200);
    }

    /** The manual's table: how far a second source's slow body gets, against one at the origin. */
    @ParameterizedTest
    @CsvSource({"2000, 0.005", "16000, 0.03", "65000, 0.12"})
    void aSecondSourcesPhysicsIsAsGoodAsAFloatThere(double distance, double error) {
        assertThat(walkedInFiveSeconds(distance)).isCloseTo(7.5, within(7.5 * error));
    }

    @Test
    void beyondThatItsBodiesAreHeld() {
        assertThat(walkedInFiveSeconds(1e6)).isZero();
    }

    @Test
    void aGamesOwnSpaceHoldsTheTilesAndCollidersAndMovesTheBodies() {
        PhysicsSpace theirs;
        try (Site site = new Site()) {
            site.land(0, 0, 0);
            site.source(5000, 0);
            site.world.origin().followFirstSource();
            site.world
                    .entities()
                    .spawn(EntityRecord.named("post").at(5060, 3, 0).withComponent("Collider", Table.EMPTY));
            Entity ball = site.world.entities().spawn(Site.body("sphere", 5000, 9, 0, Table.EMPTY));
            site.streaming.flush();
            theirs = new PhysicsSpace(PhysicsSpace.BroadphaseType.DBVT);
            site.ground.physics().useSpace(theirs);
            site.run(60);
            assertThat(ball.position().y).as("it is the game that steps").isEqualTo(9);
            Vector3f post = site.world.origin().toScene(new Vector3d(5060, 3, 0));
            assertThat(theirs.rayTest(post.add(0, 9, 0), post)).hasSize(1);
            for (int frame = 0; frame < 200; frame++) {
                site.run(1);
                theirs.update(1 / 60f);
            }
            assertThat(ball.position().y).isCloseTo(0.5, within(0.02));
        }
        assertThat(theirs.countRigidBodies() + theirs.countTickListeners()).isZero();
    }

    @Test
    void theThreadsSpaceStaysTheGames() {
        Site.loadPhysics();
        PhysicsSpace theirs = new PhysicsSpace(PhysicsSpace.BroadphaseType.DBVT);
        try (Site site = new Site()) {
            site.spawn(Site.body("box", 0, 0, 0, Table.EMPTY));
            site.run(1);
            assertThat(PhysicsSpace.getPhysicsSpace()).isSameAs(theirs);
        }
        try (Site site = new Site()) {
            site.ground.physics().useSpace(theirs);
            assertThat(PhysicsSpace.getPhysicsSpace()).isSameAs(theirs);
        }
    }

    @Test
    void inAGamesOwnSpaceNothingPassesThroughAFloorEither() {
        Site.loadPhysics();
        PhysicsSpace theirs = new PhysicsSpace(PhysicsSpace.BroadphaseType.DBVT);
        try (Site site = Site.withFigures()) {
            site.ground.physics().useSpace(theirs);
            site.spawn(Figures.floor("grid", 100));
            Entity table = site.spawn(Figures.body("table")
                    .at(0, 9, 0)
                    .withComponent("RigidBody", Table.of("velocity", Figures.vector(0, -100, 0))));
            for (int frame = 0; frame < 100; frame++) {
                site.run(1);
                theirs.update(1 / 45f);
            }
            assertThat(table.position().y).isBetween(0.4, 1.0);
        }
    }

    @Test
    void withoutMinieTerrainStillCarriesContent() throws Exception {
        List<URL> path = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            if (!entry.isEmpty() && !entry.contains("stephengold")) {
                path.add(Path.of(entry).toUri().toURL());
            }
        }
        try (URLClassLoader loader =
                new URLClassLoader(path.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
            Callable<?> game = (Callable<?>) loader.loadClass(GameWithoutPhysics.class.getName())
                    .getConstructor()
                    .newInstance();
            assertThat(game.call()).asString().startsWith("7.0 nothing can collide, since Minie");
        }
    }

    public static final class GameWithoutPhysics implements Callable<String> {
        @Override
        public String call() {
            try (Site site = new Site()) {
                site.land(0, 5, 0, "resolution", 3);
                site.source(0, 0);
                site.streaming.add(List.of(
                        Site.body("box", 1, 2, 1, Table.EMPTY).onGround(),
                        Site.body("mesh", 5, 2, 1, Table.EMPTY).withModel("@builtin::meshes.cube")));
                site.run(30);
                try {
                    return "hit " + site.under(0, 0);
                } catch (IllegalStateException e) {
                    return site.world.entities().find("box").position().y + " " + e.getMessage();
                }
            }
        }
    }

    private static Vector3d rollDownASlope(double start) {
        try (Site site = new Site()) {
            site.terrain.setDrawn(false);
            site.world.origin().followFirstSource();
            site.land(start, 0, 0);
            site.terrain.setHeights((x, z) -> -x / 5);
            Entity ball = site.world
                    .entities()
                    .spawn(Site.body("sphere", start + 0.3, 0.6, 0.7, Table.EMPTY)
                            .withComponent("StreamingSource", Table.EMPTY));
            site.run(2400);
            return ball.position().sub(start, 0, 0);
        }
    }

    private static double walkedInFiveSeconds(double distance) {
        try (Site site = new Site()) {
            site.terrain.setDrawn(false);
            site.land(0, 0, 0, "size", 0);
            site.source(0, 0);
            site.world.origin().followFirstSource();
            Entity peer = site.world
                    .entities()
                    .spawn(EntityRecord.named("peer").at(distance, 0, 0).withComponent("StreamingSource", Table.EMPTY));
            site.ground.physics().move(peer.addComponent("Character", Table.of("speed", 1.5)), new Vector3d(1, 0, 0));
            site.run(300);
            return peer.position().x - distance;
        }
    }
}
