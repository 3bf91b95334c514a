package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.jme3.bounding.BoundingSphere;
import com.jme3.collision.CollisionResults;
import com.jme3.material.Material;
import com.jme3.math.Ray;
import com.jme3.math.Vector3f;
import com.jme3.scene.Geometry;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import com.jme3.scene.shape.Box;
import dev.vicinity.option.Radii;
import dev.vicinity.option.Settings;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import org.joml.Vector3d;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class QueriesTest {
    private static final String CUBE = "@builtin::meshes.cube";
    private static final Vector3d DOWN = new Vector3d(0, -20, 0);

    private final Rig rig = new Rig();
    private final Entities entities = rig.entities;

    @AfterEach
    void close() {
        rig.close();
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 9e9})
    void aPickMeetsEachWayOfDrawing(double x) {
        EntityRecord cube = EntityRecord.named("cube").withModel(CUBE).scaled(2, 4, 2);
        long row = stand(x, List.of(cube.at(x, 0, 0)));
        Entity instance = entities.spawn(cube.at(x, 0, 5));
        Entity copy = entities.spawn(cube.at(x, 0, 10)
                .withComponent("Model", Table.of("model", CUBE, "color", Table.of("r", 1, "g", 1, "b", 1, "a", 0.5))));
        Entity mounted = entities.spawn(cube.at(x, 0, 15));
        mounted.spatial();
        List<Entity> all = List.of(entities.byId(row), instance, copy, mounted);
        for (int i = 0; i < all.size(); i++) {
            Pick pick = down(x + 0.99, 5 * i);
            assertThat(pick.entity()).isEqualTo(all.get(i));
            assertThat(pick.position().y).isCloseTo(2, within(1e-6));
            assertThat(pick.normal().y).isCloseTo(1, within(1e-9));
            assertThat(down(x + 1.01, 5 * i)).isNull();
        }
        assertThat(rig.world.kernel.world.built(row)).isNull();
    }

    @Test
    void aPickFollowsWhatIsMovedChangedAndDestroyed() {
        Entity cube = entities.byId(stand(0, List.of(EntityRecord.named("cube").withModel(CUBE))));
        assertThat(down(0, 0).entity()).isEqualTo(cube);
        cube.setPosition(5, 0, 0);
        assertThat(down(0, 0)).isNull();
        assertThat(down(5.45, 0.45).entity()).isEqualTo(cube);
        cube.component("Model").set("model", "@builtin::meshes.sphere");
        assertThat(down(5.45, 0.45)).isNull();
        cube.spatial().move(5, 0, 0);
        assertThat(down(10, 0).entity()).isEqualTo(cube);
        cube.destroy();
        assertThat(down(10, 0)).isNull();
    }

    @Test
    void aCapturedObjectIsPickedAndCollidedWithAfterItsReturn() {
        Geometry lid = new Geometry("lid", new Box(1, 1, 1));
        lid.setMaterial(new Material(Rig.ASSETS, "Common/MatDefs/Misc/Unshaded.j3md"));
        lid.setLocalTranslation(0, 3, 0);
        Node chest = new Node("chest");
        chest.attachChild(lid);
        chest.setLocalTranslation(7, 0, 0);
        rig.streaming.capture(chest);
        rig.streaming.flush();
        stand(0, List.of(EntityRecord.named("marker")));
        assertThat(down(7, 0).position().y).isCloseTo(4, within(1e-6));
        assertThat(entities.of(hitsDown(7, 0).getClosestCollision().getGeometry()))
                .isEqualTo(entities.find("chest"));
        entities.find("chest").spatial().setCullHint(Spatial.CullHint.Always);
        assertThat(down(7, 0)).isNull();
    }

    @Test
    void collideWithHitsInstancesFromAMovedOriginAndLeadsToTheirEntities() {
        long row = stand(
                5000,
                List.of(EntityRecord.named("cube")
                        .withModel(CUBE)
                        .at(5003, 0, 0)
                        .scaled(2, 2, 2)));
        rig.world.origin().moveTo(new Vector3d(5000, 0, 0));
        CollisionResults hits = hitsDown(3.2f, 0.3f);
        assertThat(hits.getClosestCollision().getContactPoint().y).isCloseTo(1, within(1e-5f));
        assertThat(entities.of(hits.getClosestCollision().getGeometry()).id()).isEqualTo(row);
        assertThat(hitsDown(4.1f, 0).size()).isZero();
        assertThat(rig.world
                        .sceneRoot()
                        .collideWith(new BoundingSphere(0.5f, new Vector3f(3, 1.2f, 0)), new CollisionResults()))
                .isPositive();
        assertThat(entities.of(new Node())).isNull();
    }

    @Test
    void searchesGoRoundAMapThatWraps() {
        rig.streaming.configure(new Settings().cellSize(64).wrap(1024, 1024));
        long row = stand(0, List.of(EntityRecord.named("row").withModel(CUBE).at(1022, 0, 0)));
        Entity loose =
                entities.spawn(EntityRecord.named("loose").withModel(CUBE).at(1024 + 5, 0, 0));
        assertThat(entities.near(new Vector3d(1, 0, 0), 1e9))
                .extracting(Entity::id)
                .containsExactly(row, loose.id());
        assertThat(entities.pick(new Vector3d(1, 0, 0), new Vector3d(-9, 0, 0)).position().x)
                .isCloseTo(-1.5, within(1e-9));
        assertThat(down(5 - 3 * 1024, 0).entity()).isEqualTo(loose);
        assertThat(entities.of(hitsDown(-2, 0.1f).getClosestCollision().getGeometry())
                        .id())
                .isEqualTo(row);
        assertThat(hitsDown(1022, 0.1f).size()).isZero();
        loose.spatial();
        assertThat(down(5 - 3 * 1024, 0).entity()).isEqualTo(loose);
    }

    @Test
    void searchesAgreeWithLookingAtEverythingWhileThingsComeMoveAndGo() {
        Random random = new Random(1);
        List<EntityRecord> records = new ArrayList<>();
        for (int i = 0; i < 300; i++) {
            EntityRecord cube = EntityRecord.named("cube")
                    .withModel(CUBE)
                    .at(random.nextDouble(-150, 150), random.nextDouble(5), random.nextDouble(-30, 30));
            records.add(
                    i % 3 == 0
                            ? cube.withChildren(List.of(cube.at(2, 1, 0)))
                            : i % 7 == 0 ? cube.withComponent("Light", Table.EMPTY) : cube);
        }
        rig.streaming.add(records);
        StreamingPoint source = rig.streaming.addSource(new Vector3d(), Radii.of(40, 50));
        for (int turn = 0; turn < 40; turn++) {
            Vector3d centre = new Vector3d(random.nextDouble(-100, 100), 0, 0);
            source.setPosition(centre);
            rig.streaming.flush();
            List<Entity> all = entities.findAll("*");
            all.get(random.nextInt(all.size())).setPosition(centre.x + random.nextDouble(9), 1, random.nextDouble(9));
            long rows = rig.world.kernel.world.rows.count();
            ToDoubleFunction<Entity> distance =
                    each -> Glance.at(each).worldPosition().distance(centre);
            assertThat(entities.near(centre, 25))
                    .isEqualTo(all.stream()
                            .filter(each -> distance.applyAsDouble(each) <= 25)
                            .sorted(Comparator.comparingDouble(distance))
                            .toList());
            List<Entity> lights =
                    all.stream().filter(each -> Glance.at(each).has("Light")).toList();
            assertThat(entities.with("Light")).isEqualTo(lights);
            assertThat(entities.near(centre, 1e6, "Light")).containsExactlyInAnyOrderElementsOf(lights);
            for (Entity each : all) {
                Vector3d at = Glance.at(each).worldPosition();
                assertThat(down(at.x, at.z).position().y).isGreaterThan(at.y + 0.499);
            }
            assertThat(rig.world.kernel.world.rows.count()).isEqualTo(rows).isPositive();
        }
    }

    @Test
    void whatIsOnlyLoadedIsNearButNotPicked() {
        rig.streaming.configure(new Settings().activateRadius(10).loadRadius(400));
        stand(0, List.of(EntityRecord.named("cube").withModel(CUBE).at(300, 0, 0)));
        assertThat(entities.near(new Vector3d(300, 0, 0), 0)).hasSize(1);
        assertThat(down(300, 0)).isNull();
    }

    @Test
    void wrongInputIsNamed() {
        assertThatThrownBy(() -> entities.with("Lihgt")).hasMessageContaining("Light");
        assertThatThrownBy(() -> entities.near(new Vector3d(), -1)).hasMessageContaining("radius");
        assertThatThrownBy(() -> entities.pick(new Vector3d(Double.NaN), DOWN)).hasMessageContaining("from");
        assertThat(entities.pick(DOWN, DOWN)).isNull();
    }

    private long stand(double x, List<EntityRecord> records) {
        long first = rig.streaming.add(records).ids().get(0);
        rig.streaming.addSource(new Vector3d(x, 0, 0), Radii.NONE);
        rig.streaming.flush();
        return first;
    }

    private Pick down(double x, double z) {
        return entities.pick(new Vector3d(x, 20, z), new Vector3d(x, -20, z));
    }

    private CollisionResults hitsDown(float x, float z) {
        CollisionResults hits = new CollisionResults();
        rig.world.sceneRoot().collideWith(new Ray(new Vector3f(x, 20, z), new Vector3f(0, -1, 0)), hits);
        return hits;
    }
}
