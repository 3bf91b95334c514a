package dev.vicinity.ground;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.jme3.bullet.PhysicsSpace;
import dev.vicinity.Entity;
import dev.vicinity.StreamingPoint;
import dev.vicinity.internal.module.ModuleHost;
import dev.vicinity.option.Settings;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Colliders that stand as rows are as solid as built ones. */
class RowCollidersTest {
    @AutoClose
    private final Site site = new Site();

    private final StreamingPoint source = site.source(0, 0);

    @Test
    void aRayBuildsOnlyTheCollidersBesideIt() {
        List<Entity> crates =
                stand(IntStream.range(0, 10).mapToObj(i -> crate(6 * i, 5)).toList());

        assertThat(site.under(18, 5).entity()).isEqualTo(crates.get(3));
        assertThat(site.under(21, 40)).isNull();
        assertThat(rows()).isEqualTo(9);
    }

    @Test
    void aRayMeetsAChildWhereItsParentHasPutIt() {
        stand(List.of(EntityRecord.named("yard")
                .at(10, 3, 10)
                .rotated(new Quaterniond().rotationY(Math.PI / 2))
                .scaled(2, 2, 2)
                .withChildren(List.of(crate(20, 0)))));

        assertThat(site.under(10, -30).position().y()).isCloseTo(4, within(0.05));
    }

    @Test
    void aFastBodyStopsAtARow() {
        stand(List.of(crate(40, 5).scaled(0.2, 40, 40), crate(5, 60)));
        Entity shot = site.spawn(Site.body("sphere", 0, 0, 5, Table.of("x", 100)));

        site.run(40);

        assertThat(shot.position().x).isLessThan(40);
        assertThat(rows()).isOne();
    }

    @Test
    void aBodyAtRestIsPushedOutByARowThatLands() {
        site.spawn(crate(5, 5).scaled(30, 1, 30));
        Entity ball = site.spawn(Site.body("sphere", 5, 1, 5, Table.EMPTY));
        site.run(300);

        stand(List.of(crate(5.7, 5).at(5.7, 1, 5)));
        site.run(60);

        assertThat(ball.position().x).isLessThan(4.8);
    }

    @Test
    void aRowThatIsInactiveOrReleasedIsNotSolid() {
        stand(List.of(crate(5, 5), crate(25, 5)));
        site.streaming.configure(new Settings().activateRadius(10));
        moveSource(-100);
        assertThat(rows()).isEqualTo(2);
        assertThat(site.under(5, 5)).isNull();

        assertThat(site.world.entities().find("crate").isActive()).isFalse();
        moveSource(0);
        assertThat(site.under(5, 5)).isNotNull();

        moveSource(5000);
        assertThat(site.under(5, 5)).isNull();
        assertThat(site.under(25, 5)).isNull();
    }

    @Test
    void aGamesOwnSpaceHoldsEveryCollider() {
        stand(List.of(crate(5, 5), crate(25, 5)));
        Site.loadPhysics();
        PhysicsSpace space = new PhysicsSpace(PhysicsSpace.BroadphaseType.DBVT);

        site.ground.physics().useSpace(space);
        stand(List.of(crate(-5, 5)));

        assertThat(space.countRigidBodies()).isEqualTo(3);
    }

    private List<Entity> stand(List<EntityRecord> records) {
        List<Entity> added = site.add(records);
        site.streaming.flush();
        site.run(1);
        return added;
    }

    private void moveSource(double x) {
        source.setPosition(new Vector3d(x, 0, 0));
        site.streaming.flush();
    }

    private long rows() {
        return site.world.module(ModuleHost.class, host -> host).entities().rows.count();
    }

    private static EntityRecord crate(double x, double z) {
        return EntityRecord.named("crate").at(x, 0, z).withComponent("Collider", Table.of("shape", "box"));
    }
}
