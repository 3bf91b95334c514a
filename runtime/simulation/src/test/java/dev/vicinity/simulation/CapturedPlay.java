package dev.vicinity.simulation;

import com.jme3.bullet.PhysicsSpace;
import com.jme3.bullet.collision.shapes.SphereCollisionShape;
import com.jme3.bullet.control.GhostControl;
import com.jme3.effect.Particle;
import com.jme3.effect.ParticleEmitter;
import com.jme3.effect.ParticleMesh;
import com.jme3.light.PointLight;
import com.jme3.material.Material;
import com.jme3.material.Materials;
import com.jme3.math.Vector3f;
import com.jme3.scene.Geometry;
import com.jme3.scene.Node;
import com.jme3.scene.shape.Box;
import com.jme3.system.NativeLibraryLoader;
import dev.vicinity.Entity;
import dev.vicinity.Glance;
import dev.vicinity.TestWorlds;
import dev.vicinity.option.Filing;
import dev.vicinity.record.Table;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.joml.Vector3d;

/** A game's own spatials: chests with coins, a light, a body and a spark. Once captured, they are played with like any other thing. */
final class CapturedPlay {
    /**
     * What a chest should be like.
     *
     * @param sparkedAt where it was when its spark was made, which stays behind when it moves
     */
    record Chest(int coins, Vector3d sparkedAt) {}

    private static final Vector3f LIGHT_OFFSET = new Vector3f(0, 3, 0);
    private static final int JUMP = 256;

    private final Game game;

    CapturedPlay(Game game) {
        this.game = game;
    }

    static void addSpace(Run run) {
        NativeLibraryLoader.loadNativeLibrary("bulletjme", true);
        run.spaceOfChests = new PhysicsSpace(PhysicsSpace.BroadphaseType.DBVT);
        run.world.addPhysicsSpace(run.spaceOfChests);
    }

    void act() {
        List<Thing> standing = game.expected.where(thing -> thing.chest != null && thing.stands());
        int choice = game.random.nextInt(6);
        if (choice == 0 && game.has(Feature.MOVING_ORIGIN)) {
            Vector3d to = game.offset(1).mul(JUMP);
            game.did("move the origin to " + to);
            game.run.world.origin().moveTo(to);
        } else if (choice <= 1 || standing.isEmpty()) {
            capture();
        } else if (choice <= 3) {
            refill(game.pick(standing));
        } else {
            new EntityPlay(game).nudge(game.pick(standing).handle);
        }
    }

    void capture() {
        Run run = game.run;
        Thing thing = new Thing(game.newTag("chest"), game.anywhere());
        String layer = game.pick(Game.LAYERS);
        game.did("capture a spatial into " + layer + " " + thing);
        Node chest = chest(thing.tag, run.world.origin().toScene(thing.worldPosition));
        run.streaming.capture(chest, new Filing().layer(layer));
        Entity entity = run.entities.find(thing.tag);
        thing.handle = entity;
        entity.setAttribute("tag", thing.tag);
        entity.setAttribute("mark", 0);
        game.expected.add(thing);
        game.expected.file(thing, layer);
        refill(thing);
        entity.addComponent("Model", Table.of("model", TestWorlds.MODELS.get(0)));
    }

    /** Each is as it was left and in its place, and the scene and the space hold no other. */
    static void check(Run run, Expected expected) {
        int drawn = 0;
        int active = 0;
        for (Thing thing : expected.where(thing -> thing.chest != null && thing.stands())) {
            Node chest = (Node) thing.handle.spatial();
            Vector3f at = chest.getWorldTranslation();
            Check.equal(chest.getUserData("coins"), thing.chest.coins(), "the coins", thing);
            checkPlace(
                    at, run.world.origin().toScene(nearestRepeat(run, thing.worldPosition, at)), "the spatial", thing);
            PointLight light = (PointLight) chest.getLocalLightList().get(0);
            checkPlace(light.getPosition().subtract(LIGHT_OFFSET), at, "the light", thing);
            GhostControl body = chest.getControl(GhostControl.class);
            checkPlace(body.getPhysicsLocation(null), at, "the body", thing);
            List<Particle> sparks = Arrays.stream(sparkOf(chest).getParticles())
                    .filter(each -> each.life > 0)
                    .toList();
            Check.equal(sparks.size(), 1, "the number of sparks", thing);
            if (thing.chest.sparkedAt().equals(thing.worldPosition)) {
                checkPlace(sparks.get(0).position, at, "the spark", thing);
            }
            boolean isActive = Glance.at(thing.handle).isActive();
            Check.equal(body.isInWorld(), isActive, "whether the body is in its space", thing);
            active += isActive ? 1 : 0;
            drawn += chest.hasAncestor(run.world.sceneRoot()) ? 1 : 0;
        }
        Check.count(run.spaceOfChests.countCollisionObjects(), active, "the number of bodies");
        Check.count(TestWorlds.drawnChests(run.world), drawn, "the number of chests in the scene");
    }

    private static Vector3d nearestRepeat(Run run, Vector3d place, Vector3f inScene) {
        Vector3d off = run.world.origin().toWorld(inScene).sub(place);
        return run.wraps ? off.div(Game.PERIOD).round().mul(Game.PERIOD).add(place) : place;
    }

    private static void checkPlace(Vector3f found, Vector3f wanted, String what, Thing thing) {
        Check.that(found.distance(wanted) < 0.01, what + " is at " + found + " in place of " + wanted, thing);
    }

    private void refill(Thing thing) {
        thing.chest = new Chest(game.random.nextInt(1000), new Vector3d(thing.worldPosition));
        game.did("put " + thing.chest.coins() + " coins into " + thing);
        Node chest = (Node) thing.handle.spatial();
        chest.setUserData("coins", thing.chest.coins());
        sparkOf(chest).killAllParticles();
        sparkOf(chest).emitAllParticles();
    }

    private Node chest(String name, Vector3f at) {
        Run run = game.run;
        if (run.lid == null) {
            run.lid = new Geometry(TestWorlds.CHEST, new Box(1, 1, 1));
            run.lid.setMaterial(new Material(Run.ASSETS, Materials.UNSHADED));
        }
        ParticleEmitter spark = new ParticleEmitter(TestWorlds.SPARK, ParticleMesh.Type.Triangle, 1);
        spark.setMaterial(run.lid.getMaterial());
        spark.setGravity(0, 0, 0);
        spark.setLowLife(1e9f);
        spark.setHighLife(1e9f);
        // An emitter that emits by itself is stored in another way, however seldom it does.
        spark.setParticlesPerSec(game.oneIn(2) ? 0 : 1e-6f);
        Node chest = new Node(name);
        Stream.of(spark, run.lid.clone(false)).forEach(chest::attachChild);
        chest.setLocalTranslation(at);
        chest.addLight(new PointLight(at.add(LIGHT_OFFSET)));
        chest.addControl(new GhostControl(new SphereCollisionShape(1)));
        run.spaceOfChests.add(chest);
        return chest;
    }

    private static ParticleEmitter sparkOf(Node chest) {
        return (ParticleEmitter) chest.getChild(0);
    }
}
