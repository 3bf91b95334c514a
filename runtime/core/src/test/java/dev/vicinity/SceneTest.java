package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.jme3.light.PointLight;
import com.jme3.math.FastMath;
import com.jme3.math.Matrix4f;
import com.jme3.math.Quaternion;
import com.jme3.math.Vector3f;
import com.jme3.renderer.Camera;
import com.jme3.scene.Geometry;
import com.jme3.scene.Spatial;
import com.jme3.scene.instancing.InstancedGeometry;
import dev.vicinity.info.Location;
import dev.vicinity.option.ProxyOptions;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.joml.Vector3d;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Entities in the jME scene graph. */
class SceneTest {
    @AutoClose
    private final Rig rig = new Rig();

    @Test
    void drawCallsFollowCellsAndModelsNotEntitiesOrTints() {
        for (int i = 0; i < 400; i++) {
            String model = i % 2 == 0 ? Rig.ROCK : "@builtin::meshes.tree";
            rig.entities.spawn(EntityRecord.named("")
                    .at(i / 4.0, 0, 1)
                    .withComponent("Model", Table.of("model", model, "color", List.of(i / 400.0, 1, 1))));
        }
        assertThat(Drawn.geometries(rig.world)).hasSize(4);
        assertThat(Drawn.count(rig.world)).isEqualTo(400);
    }

    @Test
    void instanceBuffersFollowMovesRemovalsAndParents() {
        Random random = new Random(1);
        List<Entity> standing = new ArrayList<>();
        for (int round = 0; round < 300; round++) {
            Entity some = standing.isEmpty() ? null : standing.get(random.nextInt(standing.size()));
            switch (some == null ? 0 : random.nextInt(8)) {
                case 0, 1, 2 ->
                    standing.add(rig.entities.spawn(
                            Rig.rock("", random.nextInt(100), 5), random.nextBoolean() ? some : null, false));
                case 3 -> some.destroy();
                case 4 -> some.setParent(null);
                case 5 -> some.addComponent("Model", Table.of("model", "@builtin::meshes.cube"));
                default -> some.setPosition(random.nextInt(100), 1, 2);
            }
            standing.removeIf(entity -> !entity.exists());
            assertThat(Drawn.positions(rig.world))
                    .containsExactlyInAnyOrderElementsOf(standing.stream()
                            .map(Entity::worldPosition)
                            .map(at -> new Vector3f((float) at.x, (float) at.y, (float) at.z))
                            .toList());
        }
        standing.stream().filter(entity -> entity.parent() == null).toList().forEach(Entity::destroy);
        assertThat(rig.world.sceneRoot().getChildren()).isEmpty();
    }

    @Test
    void aSpatialStandsWhereItsEntityDoesAndTurnsAsJmeWould() {
        Transform turned = Transform.IDENTITY
                .withRotation(Transform.eulerDegrees(20, 50, -70))
                .withScale(1, 2, 3);
        EntityRecord leaf = EntityRecord.named("leaf").at(1, 2, 3);
        rig.entities.spawn(EntityRecord.named("top")
                .placed(turned)
                .withChildren(List.of(
                        EntityRecord.named("").placed(turned).at(4, 5, 6).withChildren(List.of(leaf)))));

        Vector3d computed = rig.entities.find("leaf").worldPosition();
        Vector3f drawn = rig.entities.find("leaf").spatial().getWorldTranslation();
        assertThat(computed.distance(drawn.x, drawn.y, drawn.z)).isLessThan(1e-4);
        Quaternion jme = new Quaternion()
                .fromAngles(20 * FastMath.DEG_TO_RAD, 50 * FastMath.DEG_TO_RAD, -70 * FastMath.DEG_TO_RAD);
        assertThat(rig.entities.find("top").spatial().getLocalRotation().isSimilar(jme, 1e-6f))
                .isTrue();
    }

    @Test
    void anInstanceHasTheMatrixThatJmeWouldGiveItsNode() {
        Entity rock = rig.entities.spawn(
                Rig.rock("", 1, 2).rotated(Transform.eulerDegrees(20, 50, -70)).scaled(1, 2, 3));
        FloatBuffer floats = (FloatBuffer)
                ((InstancedGeometry) Drawn.geometries(rig.world).get(0)).getAllInstanceData()[0].getData();
        rock.spatial();
        Matrix4f matrix = Drawn.geometries(rig.world).get(0).getWorldMatrix();
        for (int column = 0; column < 4; column++) {
            for (int row = 0; row < 3; row++) {
                assertThat(floats.get(4 * column + row)).isCloseTo(matrix.get(row, column), within(1e-5f));
            }
        }
    }

    @Test
    void aMoveOfTheSpatialIsStoredAndTheOtherDoublesAreKept() {
        Entity rock =
                rig.entities.spawn(EntityRecord.named("rock").at(0.1, 0.2, 0.3).withModel(Rig.ROCK));
        rig.streaming.capture(rock);
        StreamingPoint source = rig.source(0, 0);
        rock.spatial().move(1000, 0, 0);
        rig.visit(source, 5000, 0);
        assertThat(rig.streaming.locate(rock.id()))
                .isEqualTo(new Location("15:0", "default", new Vector3d(1000.1f, 0.2, 0.3), false));
    }

    @Test
    void takingTheSpatialOutOfTheSceneDestroysTheEntity() {
        Entity rock = rig.entities.spawn(Rig.rock("rock", 1, 1));
        rig.streaming.capture(rock);
        rig.source(0, 0);
        rock.spatial().removeFromParent();
        rig.world.step(0.1);
        assertThat(rock.exists()).isFalse();
        assertThat(rig.streaming.stats().groups()).isZero();
    }

    @Test
    void aMoveToNowhereIsUndone() {
        Entity rock = rig.entities.spawn(Rig.rock("rock", 1, 1));
        rock.spatial().setLocalTranslation(1e20f, 0, 0);
        rig.world.step(0.1);
        assertThat(rock.spatial().getLocalTranslation()).isEqualTo(new Vector3f(1, 0, 1));
        assertThat(rig.messages()).singleElement().asString().contains("rock", "position.x");
    }

    @Test
    void aMissingModelIsAPlaceholderWithOneWarning() {
        for (int i = 0; i < 3; i++) {
            rig.entities.spawn(EntityRecord.named("").withModel("@builtin::meshes.rokc"));
            rig.entities.spawn(EntityRecord.named("").withModel("models/gone.glb#2"));
        }
        assertThat(Drawn.count(rig.world)).isEqualTo(6);
        assertThat(rig.messages())
                .satisfiesExactly(
                        first -> assertThat(first).contains("did you mean \"@builtin::meshes.rock\""),
                        second -> assertThat(second).contains("there is no file \"models/gone.glb\""));
    }

    @Test
    void aResolverComesFirstAndItsMeshesAreMeasured() {
        Geometry wall = new Geometry("wall", new com.jme3.scene.shape.Box(5, 1, 2));
        rig.world.setResolver(new AssetResolver() {
            @Override
            public Spatial model(String name) {
                return name.equals("wall") ? wall : null;
            }
        });
        rig.streaming.add(
                List.of(EntityRecord.named("wall").at(300, 0, 0).scaled(2, 1, 1).withModel("wall")));
        rig.streaming.deriveProxies(new ProxyOptions().bounds(ProxyOptions.Bounds.MESH));
        StreamingPoint source = rig.source(0, 0);
        rig.streaming.flush();
        assertThat(rig.entities.find("proxy").scale()).isEqualTo(new Vector3d(20, 2, 4));

        rig.visit(source, 300, 0);
        assertThat(Drawn.geometries(rig.world))
                .singleElement()
                .extracting(Geometry::getMesh)
                .isSameAs(wall.getMesh());
        assertThat(wall.getMaterial()).isNull();
    }

    @Test
    void lightsAndCamerasComeAndGoWithTheirEntities() {
        Entity lamp = rig.entities.spawn(EntityRecord.named("lamp")
                .withComponent("Light", Table.of("radius", 7))
                .withComponent("Camera", Table.of("fov", 30)));
        lamp.setPosition(1, 2, 3);
        Camera camera = new Camera(100, 100);
        assertThat(rig.world.aim(camera)).isTrue();
        assertThat(camera.getLocation()).isEqualTo(new Vector3f(1, 2, 3));
        assertThat(camera.getFov()).isCloseTo(30, within(0.01f));
        assertThat(rig.world.sceneRoot().getLocalLightList())
                .singleElement()
                .isInstanceOfSatisfying(
                        PointLight.class,
                        light -> assertThat(List.of(light.getPosition(), light.getRadius()))
                                .containsExactly(new Vector3f(1, 2, 3), 7f));

        lamp.destroy();
        assertThat(rig.world.aim(camera)).isFalse();
        assertThat(rig.world.sceneRoot().getLocalLightList()).isEmpty();
    }
}
