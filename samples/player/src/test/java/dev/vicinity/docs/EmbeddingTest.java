package dev.vicinity.docs;

import static org.assertj.core.api.Assertions.assertThat;

import com.jme3.app.LegacyApplication;
import com.jme3.app.state.AppStateManager;
import com.jme3.asset.DesktopAssetManager;
import com.jme3.bullet.BulletAppState;
import com.jme3.bullet.collision.shapes.BoxCollisionShape;
import com.jme3.bullet.objects.PhysicsRigidBody;
import com.jme3.math.Quaternion;
import com.jme3.math.Vector3f;
import com.jme3.renderer.Camera;
import com.jme3.scene.Node;
import dev.vicinity.Entity;
import dev.vicinity.SaveOptions;
import dev.vicinity.Streaming;
import dev.vicinity.Vicinity;
import dev.vicinity.builtin.BuiltinAssets;
import dev.vicinity.contract.PresenterContract;
import dev.vicinity.ground.Ground;
import dev.vicinity.inspector.TuningPanel;
import dev.vicinity.lua.LevelOptions;
import dev.vicinity.lua.LuaLevel;
import dev.vicinity.network.Admission;
import dev.vicinity.network.Network;
import dev.vicinity.network.ServerOptions;
import dev.vicinity.option.GeneratorOptions;
import dev.vicinity.option.LayerSettings;
import dev.vicinity.option.Radii;
import dev.vicinity.option.Settings;
import dev.vicinity.option.Zoom;
import dev.vicinity.prefab.Overrides;
import dev.vicinity.presenter.Preparation;
import dev.vicinity.presenter.Presence;
import dev.vicinity.presenter.Presented;
import dev.vicinity.presenter.Presenter;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import dev.vicinity.scenes.DriftControl;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The examples of docs/embedding.md that the sample game has no use for. */
class EmbeddingTest {
    @Test
    void javaAndLuaCallEachOther(@TempDir Path project) {
        try (Vicinity world = new Vicinity(new DesktopAssetManager(true));
                LuaLevel level = new LuaLevel(world, new LevelOptions(project))) {
            level.register("game", Map.of("greet", arguments -> "Hello, " + ((Entity) arguments.get(0)).name()));
            level.evaluate("function welcome(guest) return require('game').greet(guest) end");
            Object greeting = level.call("welcome", world.entities().spawn("Ada"));
            assertThat(greeting).isEqualTo("Hello, Ada");
        }
    }

    @Test
    void aWorldRunsWithoutAWindow() {
        try (Vicinity world = new Vicinity(new DesktopAssetManager(true))) {
            world.streaming().add(List.of(EntityRecord.named("well").at(500, 0, 0)));
            world.streaming().addSource(new Vector3d(450, 0, 0), Radii.NONE);
            world.step(1.0 / 60);
            assertThat(world.entities().find("well")).isNotNull();
        }
    }

    @Test
    void aWorldIsServed(@TempDir Path folder) {
        try (Vicinity world = new Vicinity(new DesktopAssetManager(true))) {
            Network network = Network.of(world);
            network.serve(new ServerOptions().port(0).save(folder.resolve("server.save")));
            network.onJoin(peer -> Admission.as(
                    peer.avatar() != null ? peer.avatar() : world.entities().spawn(peer.name())));
            network.start();
            world.update(1.0 / 20);
            assertThat(network.port()).isPositive();
        }
        assertThat(folder.resolve("server.save")).exists();
    }

    @Test
    void copiesOfAPrefabAreRecords(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("house.prefab.json"), "{\"children\": [{\"name\": \"gate\"}]}");
        try (Vicinity world = new Vicinity(new DesktopAssetManager(true))) {
            world.entities().locatePrefabs(folder::resolve);
            EntityRecord house = world.entities().prefab("house.prefab.json");
            Overrides shut = new Overrides().attributes(Table.of("shut", true));
            EntityRecord jail = new Overrides().name("jail").child("gate", shut).applyTo(house);
            world.streaming().add(List.of(house.at(10, 0, 0), jail.at(30, 0, 0)));
            world.streaming().addSource(new Vector3d(), Radii.NONE);
            world.streaming().flush();
            assertThat(world.entities().findAll("gate"))
                    .extracting(gate -> gate.attribute("shut"))
                    .containsExactly(null, true);
        }
    }

    @Test
    void aCameraGeneratesWhatItSees() {
        Camera cam = new Camera(640, 480);
        cam.setFrustumPerspective(60, 4f / 3, 1, 1000);
        cam.setLocation(new Vector3f(1000, 2, 0));
        cam.lookAtDirection(Vector3f.UNIT_Z, Vector3f.UNIT_Y);
        try (Vicinity world = new Vicinity(new DesktopAssetManager(true))) {
            Streaming streaming = world.streaming();
            streaming.configure(new Settings().activateRadius(60).cooldown(2).wrap(4096, 0));
            streaming.setLayer("woods", new LayerSettings().level(1).zoom(new Zoom(null, 300.0)));
            streaming.addSource(cam, Radii.of(400)).set("shape", "frustum").set("nearRadius", 50);
            streaming.generate(
                    "woods",
                    cell -> List.of(EntityRecord.named("tree").at(cell.minX(), 0, cell.minZ())),
                    new GeneratorOptions().seed(7));
            streaming.flush();

            assertThat(world.entities().findAll("tree"))
                    .anyMatch(Entity::isActive)
                    .anyMatch(tree -> tree.position().z > 300 && !tree.isActive())
                    .noneMatch(tree -> tree.position().z < -128);
        }
    }

    @Test
    void aGameIsSavedAndRestored(@TempDir Path folder) {
        try (Vicinity world = new Vicinity(new DesktopAssetManager(true))) {
            world.streaming().bake(folder.resolve("town.world"));
            Entity player = world.entities().spawn("Player");
            Path slot = folder.resolve("slot.save");

            world.allow(DriftControl.class);
            world.streaming().open(folder.resolve("town.world"));
            world.streaming()
                    .save(slot, new SaveOptions().data(Table.of("day", 3)).include(List.of(player)));
            Table data = world.streaming().restore(slot);

            assertThat(data).isEqualTo(Table.of("day", 3));
            assertThat(player.exists()).isTrue();
        }
    }

    @Test
    void aWorldIsOpenedFromTheClassPath(@TempDir Path folder) throws IOException {
        try (Vicinity world = new Vicinity(new DesktopAssetManager(true));
                URLClassLoader classLoader =
                        new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
            String hash = world.streaming().bake(folder.resolve("town.world")).contentHash();

            world.streaming().open(classLoader.getResource("town.world"));

            assertThat(world.streaming().contentHash()).isEqualTo(hash);
        }
    }

    @Test
    void aGameHasThePanelAndWhatItSaved(@TempDir Path folder) throws IOException {
        Path tuningFile = Files.writeString(folder.resolve("town.tuning.json"), "{\"world\": {\"budget\": 9}}");
        AppStateManager stateManager = new LegacyApplication().getStateManager();
        try (Vicinity world = new Vicinity(new DesktopAssetManager(true))) {
            stateManager.attach(new TuningPanel(world).saveTo(tuningFile));
            if (Files.exists(tuningFile)) {
                world.streaming().applyTuning(tuningFile);
            }
            assertThat(stateManager.getState(TuningPanel.class).isOpen()).isFalse();
            assertThat(world.streaming().config().budget()).isEqualTo(9);
        }
    }

    @Test
    void aGameSharesItsPhysicsAndFollowsTheOrigin() {
        AppStateManager stateManager = new LegacyApplication().getStateManager();
        Camera cam = new Camera(4, 3);
        try (Vicinity world = new Vicinity(new DesktopAssetManager(true))) {
            Ground ground = Ground.of(world);
            world.entities().spawn("Ground").addComponent("TerrainStream", Table.of("size", 32_768));
            ground.terrain().setHeights((x, z) -> 20 * Math.sin(x / 300) * Math.cos(z / 300));

            ground.terrain().setDrawn(false);
            world.streaming().addSource(cam, Radii.NONE);
            // The first tiles load Minie's native library, as a window would have.
            world.streaming().flush();

            BulletAppState bullet = new BulletAppState();
            stateManager.attach(bullet);
            ground.physics().useSpace(bullet.getPhysicsSpace());

            PhysicsRigidBody cart = new PhysicsRigidBody(new BoxCollisionShape(0.5f), 10);
            cart.setPhysicsLocation(new Vector3f(5000, -15, 0));
            bullet.getPhysicsSpace().add(cart);

            world.origin().follow(cam);
            world.origin().onJump(shift -> {
                Vector3f back = new Vector3f((float) -shift.x(), (float) -shift.y(), (float) -shift.z());
                cart.setPhysicsLocation(cart.getPhysicsLocation(null).add(back));
            });

            cam.setLocation(new Vector3f(5000, 0, 0));
            world.streaming().flush();
            for (int frame = 0; frame < 180; frame++) {
                stateManager.update(1f / 60);
                world.step(1.0 / 60);
                bullet.render(null);
            }
            Vector3d at = world.origin().toWorld(cart.getPhysicsLocation(null));
            assertThat(cam.getLocation().length()).isLessThan(256);
            assertThat(at.x).isBetween(4999.0, 5001.0);
            assertThat(at.y - 20 * Math.sin(at.x / 300)).isBetween(0.4, 0.6);
        }
    }

    @Test
    void aScriptsCallbacksRunInTheWorldsFrames(@TempDir Path project) throws IOException {
        Files.writeString(project.resolve("level.lua"), "engine.onUpdate(function() entity.spawn('tick') end)");
        try (Vicinity world = new Vicinity(new DesktopAssetManager(true))) {
            try (LuaLevel level = new LuaLevel(world, new LevelOptions(project))) {
                level.run(project.resolve("level.lua"), Duration.ZERO);
                world.step(1.0 / 60);
            }
            assertThat(world.entities().findAll("tick")).hasSize(1);
        }
    }

    @Test
    void aPresenterPassesTheContract() {
        PresenterContract.of(new DesktopAssetManager(true), Windmills::new, Table.of("speed", 2))
                .verify();
    }

    /** Turns a sail, which stops with its cell and goes on at the same angle. */
    static final class Windmills implements Presenter<Node> {
        private final Map<Node, Presented> turning = new LinkedHashMap<>();

        @Override
        public String type() {
            return "Windmill";
        }

        @Override
        public Table defaults() {
            return Table.of("angle", 0, "speed", 1);
        }

        @Override
        public Node prepare(Table fields, Preparation preparation) {
            Node sail = new Node("sail");
            sail.attachChild(new BuiltinAssets(preparation.assets()).model("@builtin::meshes.cube"));
            turn(sail, (Double) fields.get("angle"));
            return sail;
        }

        @Override
        public void attach(Node sail, Presented on) {
            on.node().attachChild(sail);
            turning.put(sail, on);
        }

        @Override
        public void update(double dt) {
            turning.forEach((sail, on) -> {
                if (on.presence() != Presence.INACTIVE) {
                    double speed = (Double) on.fields().get("speed");
                    turn(sail, sail.<Double>getUserData("angle") + speed * dt);
                }
            });
        }

        @Override
        public void store(Node sail, Presented on) {
            on.set("angle", sail.getUserData("angle"));
        }

        @Override
        public void detach(Node sail, Presented on) {
            turning.remove(sail);
        }

        private static void turn(Node sail, double angle) {
            sail.setUserData("angle", angle);
            sail.setLocalRotation(new Quaternion().fromAngles(0, 0, (float) angle));
        }
    }
}
