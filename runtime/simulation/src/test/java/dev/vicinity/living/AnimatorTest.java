package dev.vicinity.living;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.jme3.anim.Joint;
import com.jme3.anim.SkinningControl;
import com.jme3.math.Quaternion;
import com.jme3.math.Vector3f;
import com.jme3.scene.Geometry;
import com.jme3.scene.Spatial;
import dev.vicinity.Component;
import dev.vicinity.ComponentType;
import dev.vicinity.Entity;
import dev.vicinity.Picture;
import dev.vicinity.Screen;
import dev.vicinity.internal.gltf.GltfBuilder;
import dev.vicinity.option.Filing;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;

class AnimatorTest extends InALivingWorld {
    private static final String PERSON = "@builtin::meshes.person";

    private final List<Object> ended = new ArrayList<>();

    @Test
    void timeRunsLoopsAndStopsAtEitherEnd() {
        world.entities()
                .define(new ComponentType("Watcher", Table.EMPTY)
                        .on(Animators.ENDED, (self, clip) -> ended.addAll(clip)));
        Component animator = spawn(person(Table.of("clip", "walk", "speed", 2)).withComponent("Watcher", Table.EMPTY));
        world.step(0.625);
        assertThat(animator.number("time")).isEqualTo(0.25);
        animator.set("loop", false);
        world.step(5);
        world.step(5);
        assertThat(List.of(animator.get("time"), animator.get("playing"))).containsExactly(1.0, false);
        assertThat(ended).containsExactly("walk");

        animator.set("playing", true);
        assertThat(animator.number("time")).isZero();
        animator.set("speed", -1);
        animators().play(animator, "idle");
        world.step(1);
        assertThat(animator.number("time")).isEqualTo(3);
        world.step(5);
        assertThat(ended).containsExactly("walk", "idle");
    }

    @Test
    void aLoopThatPlaysAlreadyGoesOnAndAnotherClipStartsAfresh() {
        Component animator = spawn(person(Table.of("clip", "walk")));
        world.step(0.25);
        animators().play(animator, "walk");
        assertThat(animator.number("time")).isEqualTo(0.25);
        animator.set("clip", "idle");
        assertThat(animator.number("time")).isZero();
        animator.entity().addComponent("Animator", Table.of("clip", "walk", "time", 0.5));
        assertThat(animator.number("time")).isEqualTo(0.5);
    }

    @Test
    void anUnknownClipIsRefusedOrLoggedOnceWithTheClipsThatThereAre() {
        Component animator = spawn(person(Table.of("clip", "walk")));
        assertThat(animators().clips(animator)).containsExactly("idle", "walk");
        assertThatThrownBy(() -> animators().play(animator, "fly"))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("\"fly\"", PERSON, "\"idle\", \"walk\"");
        assertThatThrownBy(() -> animator.set("clip", "fly")).hasMessageContaining("\"idle\", \"walk\"");
        assertThatThrownBy(() -> animators().play(animator, "idle", -1)).hasMessageContaining("fade");

        spawn(person(Table.of("clip", "swim")));
        spawn(person(Table.of("clip", "swim")));
        world.step(0.25);
        world.step(0.25);
        assertThat(world.errorCount()).isEqualTo(1);
        assertThat(animator.number("time")).isEqualTo(0.5);
    }

    @Test
    void itComesBackAsItWasThroughAReleaseAndASave() {
        world.streaming().add(List.of(person(Table.of("clip", "idle"))), new Filing());
        world.streaming().bake(folder.resolve("world.db"));
        reopen("world.db");
        world.step(1.5);
        visit(5000);
        world.step(1);
        visit(0);
        assertThat(animator().number("time")).isEqualTo(1.5);
        world.step(1);
        world.streaming().save(folder.resolve("save.db"));
        world.step(1);
        world.streaming().restore(folder.resolve("save.db"));
        visit(0);
        assertThat(animator().number("time")).isEqualTo(2.5);
    }

    @Test
    void aClipIsChosenInAnEditFromAfar() {
        world.streaming().add(List.of(person(Table.of("clip", "idle", "time", 2))), new Filing());
        visit(0);
        Entity person = animator().entity();
        visit(5000);
        world.streaming().edit(person, edited -> {
            Component animator = edited.component("Animator");
            assertThatThrownBy(() -> animators().play(animator, "fly")).hasMessageContaining("\"idle\", \"walk\"");
            animators().play(animator, "walk");
        });
        visit(0);
        assertThat(List.of(animator().get("clip"), animator().get("time"))).containsExactly("walk", 0.0);
    }

    @Test
    void fieldsThatAreSetFromAfarFollowTheRulesOfThoseThatStand() {
        world.streaming()
                .add(
                        List.of(person(Table.of("clip", "idle", "time", 2))
                                .withComponent("Sound", Table.of("file", "@builtin::sounds.door", "time", 0.2))),
                        new Filing());
        visit(0);
        Entity person = animator().entity();
        visit(5000);
        world.streaming().edit(person, edited -> {
            Component animator = edited.component("Animator");
            assertThatThrownBy(() -> animator.set("clip", "fly")).hasMessageContaining("\"idle\", \"walk\"");
            animators().play(animator, "idle");
            assertThat(animator.number("time")).as("a loop that plays already").isEqualTo(2);
            animator.set("clip", "walk");
            assertThat(animator.number("time")).as("another clip").isZero();

            animator.set("loop", false);
            animator.set("playing", false);
            animator.set("time", 0.5);
            animator.set("playing", true);
            assertThat(animator.number("time")).as("a paused clip").isEqualTo(0.5);
            animator.set("playing", false);
            animator.set("time", 1);
            animator.set("playing", true);
            assertThat(animator.number("time")).as("a clip that had ended").isZero();
            animator.set("speed", -1);
            animators().play(animator, "walk");

            Component sound = edited.component("Sound");
            sound.set("volume", 0.5);
            assertThat(sound.number("time")).isEqualTo(0.2);
            sound.set("file", "@builtin::sounds.chime");
        });
        visit(0);
        assertThat(animator().number("time")).as("a clip that plays backward").isEqualTo(1);
        assertThat(person.component("Sound").number("time")).isZero();
    }

    @Test
    void anImportedSpotlightShinesWhereItsTrackTurnsIt() {
        GltfBuilder file = new GltfBuilder();
        file.set("extensions", "{KHR_lights_punctual: {lights: [{type: 'spot', spot: {}}]}}");
        int lamp = file.add("nodes", "{name: 'lamp', extensions: {KHR_lights_punctual: {light: 0}}}");
        file.add(
                "animations",
                "{name: 'sweep', channels: [{sampler: 0, target: {node: %d, path: 'rotation'}}], samplers: [{input: %d, output: %d}]}",
                lamp,
                file.floats("SCALAR", 0, 1),
                file.floats("VEC4", 0, 0, 0, 1, 0, Math.sqrt(0.5), 0, Math.sqrt(0.5)));
        file.add("nodes", "{mesh: %d}", file.square(-1));
        file.write(folder.resolve("tower.glb"));
        world.entities()
                .importScene(
                        "tower.glb",
                        EntityRecord.named("").withComponent("Animator", Table.of("clip", "sweep", "loop", false)));
        world.step(1);
        assertThat(world.entities().find("lamp").rotation().transform(new Vector3d(0, 0, 1)).x)
                .isCloseTo(-1, within(1e-5));
    }

    @Test
    void itKeepsTheContractOfPresenters() {
        contract(person(Table.of("clip", "walk"))).verify();
        contract(person(Table.of("clip", "walk", "loop", false, "speed", 4)))
                .sending(Animators.ENDED)
                .verify();
    }

    @Test
    void timeThatHasOnlyPassedDoesNotOverruleAPatch() {
        world.streaming().add(List.of(person(Table.of("clip", "idle"))), new Filing());
        world.streaming().bake(folder.resolve("first.db"));
        reopen("first.db");
        animator().entity().addComponent("Animator", Table.of("clip", "walk", "time", 0.5));
        world.streaming().bake(folder.resolve("second.db"));
        reopen("first.db");
        world.step(3);
        Path save = folder.resolve("save.db");
        world.streaming().save(save);
        reopen("second.db");
        world.streaming().restore(save);
        visit(0);
        assertThat(List.of(animator().get("clip"), animator().get("time"))).containsExactly("walk", 0.5);
    }

    @Test
    void aFadeBlendsAndARemovedAnimatorLeavesThePoseOfRest() {
        Component animator = spawn(person(Table.of("clip", "walk", "time", 0.25, "speed", 0)));
        Joint thigh = thighUnder(animator.entity().spatial());
        world.step(0);
        float striding = pitch(thigh);
        assertThat(striding).isLessThan(-0.4f);
        animators().play(animator, "idle", 1);
        world.step(0.5);
        assertThat(pitch(thigh)).isCloseTo(striding / 2, within(0.02f));
        animator.entity().removeComponent("Animator");
        assertThat(thigh.getLocalRotation()).isEqualTo(Quaternion.IDENTITY);
    }

    @Test
    void anImportedNodeMovesItsEntityAndAMorphItsMesh() {
        GltfBuilder file = new GltfBuilder();
        int door = file.add("nodes", "{name: 'door', mesh: %d}", file.square(-1));
        int corners = file.floats("VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0);
        int face = file.add(
                "nodes",
                "{name: 'face', mesh: %d}",
                file.mesh("{attributes: {POSITION: %d}, targets: [{POSITION: %d}]}", corners, corners));
        file.add(
                "animations",
                "{name: 'open', channels: [{sampler: 0, target: {node: %d, path: 'translation'}},"
                        + " {sampler: 1, target: {node: %d, path: 'weights'}}],"
                        + " samplers: [{input: %d, output: %d}, {input: %d, output: %d}]}",
                door,
                face,
                file.floats("SCALAR", 0, 1),
                file.floats("VEC3", 0, 0, 0, 4, 0, 0),
                file.floats("SCALAR", 0, 2),
                file.floats("SCALAR", 0, 1));
        file.write(folder.resolve("house.glb"));
        Entity house = world.entities()
                .importScene(
                        "house.glb", EntityRecord.named("house").withComponent("Animator", Table.of("clip", "open")));
        world.step(0.5);
        assertThat(world.entities().find("door").position().x).isEqualTo(2);

        world.streaming().capture(List.of(house), new Filing());
        visit(5000);
        assertThat(world.streaming().stats().entitiesResident()).isZero();
        visit(0);
        Spatial morphed = world.entities().find("face").spatial();
        world.step(1);
        assertThat(world.entities().find("door").position().x).isEqualTo(4);
        List<Float> weights = new ArrayList<>();
        morphed.depthFirstTraversal(each -> {
            if (each instanceof Geometry geometry) {
                weights.add(geometry.getMorphState()[0]);
            }
        });
        assertThat(weights).containsExactly(0.75f);

        contract(EntityRecord.named("face")
                        .withModel("house.glb#1")
                        .withComponent("Animator", Table.of("clip", "open")))
                .verify();
        List<Throwable> errors = new ArrayList<>();
        world.onError((message, thrown) -> errors.add(thrown));
        assertThat(world.errorCount()).isZero();
        world.close();
        assertThat(errors).isEmpty();
    }

    @Test
    void aPoseIsDrawnFromTheFirstFrameInViewAndIsNotWorkedOutBefore() {
        try (Screen screen = new Screen(world, assets)) {
            Component animator = spawn(person(Table.of("clip", "walk", "speed", 0)));
            Joint thigh = thighUnder(world.sceneRoot());
            Vector3f eye = new Vector3f(3, 0.9f, 0);
            Picture passing = screen.look(eye, new Vector3f(0, 0.9f, 0)).shoot();
            float before = pitch(thigh);

            animator.set("time", 0.25);
            Picture empty = screen.look(eye, new Vector3f(9, 0.9f, 0)).shoot();
            assertThat(pitch(thigh)).as("out of view").isEqualTo(before);
            screen.look(eye, new Vector3f(0, 0.9f, 0)).draw();
            Picture striding = screen.picture();
            assertThat(striding.differences(empty, 30)).isGreaterThan(300);
            assertThat(striding.at(0, 0.2, 0.3).distance(passing.at(0, 0.2, 0.3)))
                    .as("where the front foot comes to be")
                    .isGreaterThan(30);
            assertThat(striding.at(0, 1.2, 0.6)).isEqualTo(passing.at(0, 1.2, 0.6));
        }
    }

    private static EntityRecord person(Table animator) {
        return EntityRecord.named("person").withModel(PERSON).withComponent("Animator", animator);
    }

    private static Joint thighUnder(Spatial top) {
        List<SkinningControl> skins = new ArrayList<>();
        top.depthFirstTraversal(each -> {
            if (each.getControl(SkinningControl.class) != null) {
                skins.add(each.getControl(SkinningControl.class));
            }
        });
        return skins.get(0).getArmature().getJoint("left_thigh");
    }

    private static float pitch(Joint joint) {
        return joint.getLocalRotation().toAngles(null)[0];
    }

    private Component spawn(EntityRecord record) {
        return world.entities().spawn(record).component("Animator");
    }

    private Component animator() {
        return world.entities().find("person").component("Animator");
    }

    private Animators animators() {
        return Living.of(world).animators();
    }
}
