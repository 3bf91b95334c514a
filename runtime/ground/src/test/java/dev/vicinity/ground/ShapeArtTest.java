package dev.vicinity.ground;

import static dev.vicinity.ground.Figures.collider;
import static dev.vicinity.ground.Figures.vector;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.jme3.bullet.NativePhysicsObject;
import com.jme3.bullet.PhysicsSpace;
import com.jme3.bullet.collision.shapes.CollisionShape;
import com.jme3.bullet.objects.PhysicsRigidBody;
import com.jme3.math.Vector3f;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.Spatial;
import com.jme3.scene.mesh.IndexBuffer;
import com.jme3.scene.shape.Box;
import dev.vicinity.AssetResolver;
import dev.vicinity.ComponentType;
import dev.vicinity.Entity;
import dev.vicinity.StreamingPoint;
import dev.vicinity.internal.art.Art;
import dev.vicinity.internal.art.ArtCache;
import dev.vicinity.internal.asset.Assets;
import dev.vicinity.internal.module.ModuleHost;
import dev.vicinity.option.Settings;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import java.lang.ref.Reference;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import org.joml.Vector3d;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShapeArtTest {
    private static final EntityRecord BALL = collider("shape", "mesh").withModel("ball");
    private static final int TRIANGLES_OF_A_BALL = 10_000;

    private final Site site = new Site();
    private final Figures figures = new Figures();
    private StreamingPoint source;

    @BeforeEach
    void start() {
        site.world.setResolver(figures);
        site.streaming.configure(new Settings().artCache(0));
        source = site.source(-5000, 0);
    }

    @AfterEach
    void close() {
        site.close();
    }

    @Test
    void aShapeIsSharedCountedAndDroppedWithNoFrameAtAll() {
        site.streaming.add(List.of(BALL.at(5, 0, 5), BALL.at(70, 0, 5), BALL.at(9, 0, 9)));
        long none = site.streaming.stats().bytesArt();
        figures.asked.clear();
        visit(0);
        assertThat(figures.asked).containsExactly("ball");
        assertThat(shapes()).singleElement().satisfies(shape -> {
            assertThat(shape.used()).isTrue();
            assertThat(shape.key().file()).isEqualTo("ball");
            assertThat((double) shape.bytes() / TRIANGLES_OF_A_BALL).isCloseTo(50, within(3.0));
        });
        visit(-5000);
        assertThat(site.streaming.stats().bytesArt()).isEqualTo(none);
    }

    @Test
    void aStreamedCellsShapesAreAllThereWhenItLands() {
        EntityRecord cart = EntityRecord.named("cart")
                .withComponent("RigidBody", Table.EMPTY)
                .scaled(1, 2, -1)
                .rotated(Transform.eulerDegrees(10, 20, 30))
                .withChildren(List.of(
                        collider("shape", "mesh").withModel("corner").rotated(Transform.eulerDegrees(40, 0, 0))));
        site.streaming.add(List.of(BALL.at(5, 0, 5), BALL.at(15, 0, 5).scaled(2, 2, 2), cart.at(30, 0, 30)));
        visit(0);
        List<ArtCache.Entry> landed = shapes();
        assertThat(landed).hasSize(4).allMatch(ArtCache.Entry::used);
        site.run(5);
        assertThat(shapes()).containsExactlyInAnyOrderElementsOf(landed);
        assertThat(site.under(15, 5).position().y()).isCloseTo(2, within(0.02));
    }

    /** The model stands already, so only its shape can send the cell to the art queue. */
    @Test
    void theFirstShapeIsBuiltOnNeitherTheFrameThreadNorTheStores() {
        Set<String> readers = ConcurrentHashMap.newKeySet();
        Mesh watched = new Box(1, 1, 1) {
            @Override
            public IndexBuffer getIndexBuffer() {
                readers.add(Thread.currentThread().getName());
                return super.getIndexBuffer();
            }
        };
        resolveTo(watched);
        site.world.entities().spawn(EntityRecord.named("bare").withModel("ball"));
        site.streaming.add(List.of(BALL));
        readers.clear();
        source.setPosition(new Vector3d());
        while (site.world.entities().find("collider") == null) {
            site.world.update(0.01);
            LockSupport.parkNanos(1_000_000);
        }
        assertThat(site.under(0, 0).position().y()).isCloseTo(1, within(0.02));
        assertThat(readers).singleElement().asString().startsWith("vicinity-art");
    }

    @Test
    void anEntityThatIsNotActiveHoldsItsShape() {
        site.streaming.configure(new Settings().loadRadius(400).activateRadius(50));
        site.streaming.add(List.of(BALL.at(5, 0, 5)));
        for (double x : new double[] {300, 0, 300}) {
            visit(x);
            site.run(2);
            assertThat(site.under(5, 5) != null).isEqualTo(x == 0);
            assertThat(shapes()).singleElement().matches(ArtCache.Entry::used);
        }
        visit(-5000);
        assertThat(shapes()).isEmpty();
    }

    @Test
    void theCacheKeepsAShapeThatStillCollides() {
        site.streaming.configure(new Settings().artCache(64_000_000));
        site.streaming.add(List.of(BALL.at(5, 0, 5)));
        visit(0);
        site.under(5, 5);
        visit(-5000);
        assertThat(shapes()).singleElement().matches(shape -> !shape.held());
        visit(0);
        assertThat(site.under(5, 5).position().y()).isCloseTo(1, within(0.02));
    }

    @Test
    void aShapeFollowsItsEntitysChanges() {
        Entity ball = site.world.entities().spawn(BALL);
        site.run(1);
        ball.setScale(new Vector3d(3));
        site.run(1);
        assertThat(shapes()).hasSize(1);
        ball.component("Model").set("model", "post");
        assertThat(site.under(0, 0).position().y()).isCloseTo(6, within(0.02));
        assertThat(shapes()).singleElement().matches(shape -> shape.key().file().equals("post"));
        ball.removeComponent("Collider");
        assertThat(shapes()).isEmpty();
    }

    @Test
    void aGamesOwnColliderHasNoShape() {
        site.world.entities().define(new ComponentType("Collider", Table.of("shape", "none", "size", 1)));
        site.streaming.add(List.of(collider("shape", "mesh", "size", "large").withModel("ball")));
        visit(0);
        site.run(1);
        assertThat(shapes()).isEmpty();
        assertThat(site.under(0, 0)).isNull();
    }

    @Test
    void aColliderThatThereWasNoMemoryForComesOnceThereIsRoom() {
        boolean[] isFull = {false};
        Mesh heavy = new Box(1, 1, 1) {
            @Override
            public IndexBuffer getIndexBuffer() {
                if (isFull[0]) {
                    throw new OutOfMemoryError("Java heap space");
                }
                return super.getIndexBuffer();
            }
        };
        resolveTo(heavy);
        Entity other = site.world.entities().spawn(EntityRecord.named("other").withModel("other"));
        site.world.entities().spawn(BALL);
        isFull[0] = true;
        site.run(2);
        assertThat(site.under(0, 0)).isNull();
        isFull[0] = false;
        other.destroy();
        assertThat(site.under(0, 0)).isNotNull();
    }

    /** The test holds each shape all along, so the collector frees none. */
    @ParameterizedTest
    @ValueSource(strings = {"mesh", "box", "capsule"})
    void bulletFreesAShapeThatNothingUses(String shape) throws Exception {
        site.under(0, 0);
        List<Reference<?>> before = trackersOfShapes();
        Entity fixed = site.world.entities().spawn(collider("shape", shape).withModel("corner"));
        Entity moving = site.world
                .entities()
                .spawn(collider("shape", shape)
                        .withModel("corner")
                        .at(0, 20, 0)
                        .withComponent("RigidBody", Table.EMPTY)
                        .withChildren(List.of(collider("offset", vector(0, 5, 0)))));
        site.under(0, 0);
        List<Reference<?>> made = trackersOfShapes();
        made.removeAll(before);
        made.removeIf(tracker -> tracker.toString().startsWith("Sphere"));
        List<Object> shapes = new ArrayList<>();
        made.forEach(tracker -> shapes.add(tracker.get()));
        fixed.destroy();
        moving.destroy();
        assertThat(made).allMatch(tracker -> tracker.refersTo(null));
        assertThat(shapes).hasSizeGreaterThanOrEqualTo(2);
    }

    @Test
    void whatAGameKeepsFromItsOwnSpaceIsNotFreedUnderIt() throws Exception {
        Entity asked = site.world.entities().spawn(BALL);
        Entity kept = site.world
                .entities()
                .spawn(collider("shape", "mesh").withModel("post").at(9, 0, 0));
        site.run(1);
        PhysicsSpace theirs = new PhysicsSpace(PhysicsSpace.BroadphaseType.DBVT);
        site.ground.physics().useSpace(theirs);
        PhysicsRigidBody copy = new PhysicsRigidBody(bodyUnder(theirs, 0).getCollisionShape(), 0);
        PhysicsRigidBody body = bodyUnder(theirs, 9);
        asked.destroy();
        kept.destroy();
        assertThat(shapes()).isEmpty();
        assertThat(trackersOfShapes()).anyMatch(tracker -> tracker.get() == copy.getCollisionShape());
        theirs.addCollisionObject(copy);
        theirs.addCollisionObject(body);
        assertThat(bodyUnder(theirs, 0)).isSameAs(copy);
        assertThat(body.boundingBox(null).getYExtent()).isLessThan(0.1f);
    }

    @Test
    void aRayAfterTheWorldHasClosedMeetsNoFreedShape() {
        site.world.entities().spawn(BALL);
        assertThat(site.under(0, 0)).isNotNull();
        site.close();
        assertThat(site.under(0, 0)).isNull();
    }

    private static PhysicsRigidBody bodyUnder(PhysicsSpace space, float x) {
        return (PhysicsRigidBody) space.rayTest(new Vector3f(x, 9, 0.1f), new Vector3f(x, 0, 0.1f))
                .get(0)
                .getCollisionObject();
    }

    private static List<Reference<?>> trackersOfShapes() throws ReflectiveOperationException {
        Field trackers = NativePhysicsObject.class.getDeclaredField("map");
        trackers.setAccessible(true);
        List<Reference<?>> found = new ArrayList<>();
        for (Object tracker : ((Map<?, ?>) trackers.get(null)).values()) {
            if (((Reference<?>) tracker).get() instanceof CollisionShape) {
                found.add((Reference<?>) tracker);
            }
        }
        return found;
    }

    private void resolveTo(Mesh mesh) {
        site.world.setResolver(new AssetResolver() {
            @Override
            public Spatial model(String name) {
                return new Geometry(name, mesh);
            }
        });
    }

    private void visit(double x) {
        source.setPosition(new Vector3d(x, 0, 0));
        site.streaming.flush();
    }

    private List<ArtCache.Entry> shapes() {
        return site.world.module(Assets.class, ModuleHost::assets).cache.entries().stream()
                .filter(entry -> entry.key().kind() == Art.Kind.SHAPE)
                .toList();
    }
}
