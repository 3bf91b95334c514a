package dev.vicinity.ground.existing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.jme3.bullet.PhysicsSoftSpace;
import com.jme3.bullet.PhysicsSpace;
import com.jme3.bullet.collision.shapes.BoxCollisionShape;
import com.jme3.bullet.collision.shapes.MeshCollisionShape;
import com.jme3.bullet.collision.shapes.SphereCollisionShape;
import com.jme3.bullet.control.BetterCharacterControl;
import com.jme3.bullet.control.GhostControl;
import com.jme3.bullet.control.RigidBodyControl;
import com.jme3.bullet.control.SoftBodyControl;
import com.jme3.bullet.control.VehicleControl;
import com.jme3.bullet.joints.Point2PointJoint;
import com.jme3.bullet.objects.VehicleWheel;
import com.jme3.export.binary.BinaryExporter;
import com.jme3.light.PointLight;
import com.jme3.math.Vector3f;
import com.jme3.scene.Geometry;
import com.jme3.scene.Node;
import com.jme3.scene.shape.Sphere;
import dev.vicinity.Entity;
import dev.vicinity.option.Settings;
import dev.vicinity.record.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;

/** The physics controls of captured spatials. */
class CapturedBodiesTest extends InAnExistingGame {
    @Test
    void bodiesAndJointsLeaveReturnAndFollowTheOrigin() {
        Node pair = new Node("pair");
        level.attachChild(pair);
        pair.move(912, 0, 0);
        RigidBodyControl[] ends = new RigidBodyControl[2];
        for (int i = 0; i < 2; i++) {
            Geometry end = ball("end" + i, 3 * i);
            pair.attachChild(end);
            ends[i] = new RigidBodyControl(new SphereCollisionShape(1), 1);
            end.addControl(ends[i]);
        }
        new Point2PointJoint(ends[0], ends[1], new Vector3f(3, 0, 0), new Vector3f());
        space.addAll(pair);
        ends[0].setLinearVelocity(new Vector3f(0, 0, 2));
        ends[0].setGravity(new Vector3f(0, 1, 0));
        world.streaming().capture(pair);
        go(912);
        world.origin().moveTo(JUMP);
        assertThat(ends[0].getPhysicsLocation().x).isEqualTo(400);

        go(9000);
        assertThat(space.isEmpty()).isTrue();
        world.origin().moveTo(new Vector3d(1024, 0, 0));
        go(912);
        RigidBodyControl back = ((Node) spatial("pair")).getChild("end0").getControl(RigidBodyControl.class);
        assertThat(List.of(space.countRigidBodies(), space.countJoints())).containsExactly(2, 1);
        assertThat(back.getPhysicsLocation().x).isEqualTo(-112);
        assertThat(back.getLinearVelocity().z).isEqualTo(2);
        assertThat(back.getGravity(null).y).isEqualTo(1);

        world.entities().find("pair").setPosition(new Vector3d(920, 0, 0));
        assertThat(back.getPhysicsLocation().x).isEqualTo(-104);
        world.close();
        assertThat(space.isEmpty()).isTrue();
        assertThat(errors).isEmpty();
    }

    @Test
    void aCharacterAndAGhostReturnInTheirPlace() {
        Geometry walker = ball("walker", 912);
        walker.addControl(new BetterCharacterControl(0.5f, 2, 70));
        walker.addControl(new GhostControl(new SphereCollisionShape(2)));
        space.addAll(walker);
        world.streaming().capture(walker);
        go(9000);
        assertThat(space.isEmpty()).isTrue();
        world.origin().moveTo(JUMP);
        go(912);
        world.step(0.1);
        assertThat(space.getPcoList()).hasSize(2).allMatch(body -> body.getPhysicsLocation(null).x == 400);
        assertThat(world.entities().find("walker").position().x).isEqualTo(912);
        assertThat(errors).isEmpty();
    }

    @Test
    void aStoredHierarchyIsBuiltAgain() throws IOException {
        Geometry wall = ball("wall", 0);
        MeshCollisionShape shape = new MeshCollisionShape(ball);
        wall.addControl(new RigidBodyControl(shape, 0));
        Path file = folder.resolve("wall.j3o");
        BinaryExporter.getInstance().save(wall, file.toFile());
        // Most of the hierarchy's nodes are wiped, so one that was read would miss the ray.
        byte[] bytes = Files.readAllBytes(file);
        byte[] hierarchy = shape.serializeBvh();
        int at = new String(bytes, ISO_8859_1).indexOf(new String(hierarchy, 1000, 64, ISO_8859_1));
        assertThat(at).isPositive();
        Arrays.fill(bytes, at, at + hierarchy.length - 2000, (byte) 0);
        Files.write(file, bytes);

        world.entities().importScene("wall.j3o");
        assertThat(space.rayTest(new Vector3f(0.1f, 9, 0.1f), new Vector3f(0.1f, -9, 0.1f)))
                .isNotEmpty();
    }

    @Test
    void aBodyIsInItsSpaceOnlyWhileItsEntityIsActive() {
        world.streaming().configure(new Settings().activateRadius(50));
        Geometry crate = ball("crate", 0);
        RigidBodyControl body = new RigidBodyControl(new BoxCollisionShape(1), 5);
        crate.addControl(body);
        space.add(crate);
        body.setGravity(new Vector3f(0, -1, 0));
        body.setLinearVelocity(new Vector3f(0, 0, 2));
        world.streaming().capture(crate);
        go(170);
        assertThat(world.entities().find("crate").isActive()).isFalse();
        assertThat(space.isEmpty()).isTrue();
        world.origin().moveTo(JUMP);
        go(0);
        assertThat(space.getRigidBodyList()).containsExactly(body);
        assertThat(List.of(body.getPhysicsLocation().x, body.getLinearVelocity().z, body.getGravity(null).y))
                .containsExactly(-512f, 2f, -1f);

        go(170);
        go(9000);
        go(170);
        assertThat(space.isEmpty()).isTrue();
        go(0);
        assertThat(space.getRigidBodyList()).singleElement().matches(back -> back.getGravity(null).y == -1);
        assertThat(errors).isEmpty();
    }

    @Test
    void aBodyAndALightGoAlongWhenTheParentOfTheirEntityMoves() {
        Geometry crate = ball("crate", 3);
        RigidBodyControl body = new RigidBodyControl(new BoxCollisionShape(1), 0);
        PointLight light = new PointLight(new Vector3f(4, 0, 0));
        crate.addControl(body);
        crate.addLight(light);
        space.add(crate);
        world.streaming().capture(crate);
        Entity cart = world.entities().spawn("cart");
        world.entities().find("crate").setParent(cart);
        cart.setPosition(10, 0, 0);
        world.step(0.1);
        assertThat(List.of(crate.getWorldTranslation().x, body.getPhysicsLocation().x, light.getPosition().x))
                .containsExactly(13f, 13f, 14f);
    }

    @Test
    void aVehicleReturnsOnItsWheels() {
        Node car = car();
        car.getControl(VehicleControl.class).getWheel(1).setFrictionSlip(3);
        world.streaming().capture(car);
        go(9000);
        assertThat(space.isEmpty()).isTrue();
        world.origin().moveTo(JUMP);
        go(912);
        space.update(1 / 60f);
        world.step(1 / 60.0);
        Node back = (Node) spatial("car");
        VehicleControl vehicle = back.getControl(VehicleControl.class);
        assertThat(space.getVehicleList()).containsExactly(vehicle);
        assertThat(vehicle.getWheel(0).getWheelSpatial()).isSameAs(back.getChild("tyre"));
        assertThat(back.getChild("tyre").getWorldTranslation().x).isCloseTo(401, within(0.01f));
        assertThat(vehicle.getWheel(1))
                .extracting(VehicleWheel::getRadius, VehicleWheel::getFrictionSlip, VehicleWheel::isFrontWheel)
                .containsExactly(0.7f, 3f, false);
        assertThat(errors).isEmpty();
    }

    @Test
    void aJ3oWithAWheelIsRefusedByName() throws IOException {
        BinaryExporter.getInstance().save(car(), folder.resolve("car.j3o").toFile());
        assertThatThrownBy(() -> world.entities().importScene("car.j3o"))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("car.j3o", "VehicleWheel");
    }

    @Test
    void aSoftBodyReturnsInItsPlace() {
        space = new PhysicsSoftSpace(
                new Vector3f(-9999, -9999, -9999), new Vector3f(9999, 9999, 9999), PhysicsSpace.BroadphaseType.DBVT);
        Geometry jelly = ball("jelly", 912);
        jelly.setMesh(new Sphere(6, 6, 1));
        jelly.addControl(new SoftBodyControl());
        space.add(jelly);
        world.streaming().capture(jelly);
        go(9000);
        assertThat(space.isEmpty()).isTrue();
        world.origin().moveTo(JUMP);
        go(912);
        assertThat(space.getPcoList())
                .singleElement()
                .matches(body -> Math.abs(body.getPhysicsLocation(null).x - 400) < 0.01);
        assertThat(errors).isEmpty();
    }

    private Node car() {
        Node car = new Node("car");
        car.move(912, 0, 0);
        car.attachChild(ball("tyre", 0));
        VehicleControl vehicle = new VehicleControl(new BoxCollisionShape(1), 400);
        car.addControl(vehicle);
        Vector3f down = new Vector3f(0, -1, 0);
        vehicle.addWheel(car.getChild("tyre"), new Vector3f(1, 0, 1), down, Vector3f.UNIT_X, 0.3f, 0.5f, true);
        vehicle.addWheel(new Vector3f(1, 0, -1), down, Vector3f.UNIT_X, 0.3f, 0.7f, false);
        space.add(vehicle);
        return car;
    }

    @Test
    void aControlThatHearsOfTheReturnFindsItsBodyInTheSpace() {
        Geometry crate = ball("crate", 0);
        crate.addControl(new RigidBodyControl(new BoxCollisionShape(1), 5));
        crate.addControl(new Porter());
        space.add(crate);
        world.streaming().capture(crate);
        go(9000);
        go(0);
        assertThat(spatial("crate").getControl(Porter.class).heard).containsExactly("in a space: true");
    }

    public static class Porter extends Counter {
        @Override
        public void returned() {
            heard.add(
                    "in a space: " + spatial.getControl(RigidBodyControl.class).isInWorld());
        }
    }
}
