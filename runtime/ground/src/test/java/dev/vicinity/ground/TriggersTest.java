package dev.vicinity.ground;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.ComponentType;
import dev.vicinity.Entity;
import dev.vicinity.StreamingPoint;
import dev.vicinity.option.Settings;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.joml.Vector3d;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TriggersTest {
    private final Site site = Site.withFigures();
    private final List<String> heard = new ArrayList<>();
    private BiConsumer<Entity, Entity> onEntered = (trigger, body) -> {};

    TriggersTest() {
        site.world
                .entities()
                .define(new ComponentType("Porch", Table.EMPTY)
                        .on("entered", (self, arguments) -> {
                            onEntered.accept(
                                    self.entity(), site.world.entities().byId(((EntityRef) arguments.get(0)).id()));
                            heard.add("in");
                        })
                        .on("left", (self, arguments) -> heard.add((String) arguments.get(1)))
                        .onStop((self, reason) -> heard.add("stop")));
    }

    @AfterEach
    void close() {
        assertThat(site.world.errorCount()).isZero();
        site.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"box", "sphere", "capsule", "mesh"})
    void aSleepingBodyIsFoundAndFollowedWhenEitherIsMoved(String shape) {
        Entity crate = crateOnAFloor();
        site.run(200);
        Entity porch = site.spawn(porch(shape));
        site.run(3);
        assertThat(heard).containsExactly("in");
        porch.setPosition(10, 1, 0);
        site.run(3);
        crate.setPosition(10, 0.5, 0);
        site.run(3);
        porch.removeComponent("Trigger");
        site.run(3);
        assertThat(heard).containsExactly("in", "moved", "in", "destroyed");
    }

    @Test
    void theCornerOfASpheresBoxIsOutside() {
        crateOnAFloor().setPosition(2.3, 0.5, 2.3);
        site.spawn(porch("sphere"));
        site.run(5);
        assertThat(heard).isEmpty();
    }

    @Test
    void aScriptHearsWhoIsInsideWhenItIsAddedAndIsPartedBeforeItStops() {
        crateOnAFloor();
        Entity porch = site.spawn(porch("box"));
        site.run(2);
        porch.removeComponent("Porch");
        site.run(2);
        porch.addComponent("Porch", Table.EMPTY);
        site.run(2);
        porch.destroy();
        assertThat(heard).containsExactly("in", "destroyed", "stop", "in", "destroyed", "stop");
    }

    @Test
    void aBodyThatItsEntryDestroysLeavesAfterThatHook() {
        crateOnAFloor();
        site.spawn(porch("box"));
        onEntered = (trigger, body) -> body.destroy();
        site.run(5);
        assertThat(heard).containsExactly("in", "destroyed");
    }

    @Test
    void aTriggerThatDestroysItselfHearsOfNoFurtherBody() {
        crateOnAFloor();
        site.spawn(Site.body("box", 1.2, 0.5, 0, Table.EMPTY));
        site.spawn(porch("box"));
        onEntered = (trigger, body) -> trigger.destroy();
        site.run(5);
        assertThat(heard).containsExactlyInAnyOrder("in", "destroyed", "stop");
    }

    @Test
    void aReleaseOfTheTriggerPartsItFromABodyThatStays() {
        crateOnAFloor();
        site.add(List.of(porch("box")));
        StreamingPoint source = site.source(0, 0);
        for (int x : new int[] {0, 5000, 0}) {
            source.setPosition(new Vector3d(x, 0, 0));
            site.streaming.flush();
            site.run(3);
        }
        assertThat(heard).containsExactly("in", "released", "stop", "in");
    }

    @Test
    void aFastBodyIsSeenToPassAThinTrigger() {
        site.spawn(porch("box").scaled(0.05, 4, 4));
        site.spawn(Site.body("sphere", -7.5, 1, 0, Table.of("x", 300)).scaled(0.2, 0.2, 0.2));
        site.run(10);
        assertThat(heard).containsExactly("in", "moved");
    }

    @Test
    void aCharacterWalksThroughAndNoRayIsStopped() {
        crateOnAFloor().destroy();
        site.spawn(porch("box"));
        Entity hero = site.spawn(EntityRecord.named("hero")
                .at(-5, 0, 0)
                .withComponent("Character", Table.EMPTY)
                .withComponent("Trigger", Table.EMPTY)
                .withComponent("Porch", Table.EMPTY));
        site.ground.physics().move(hero.component("Character"), new Vector3d(1, 0, 0));
        site.run(120);
        assertThat(heard).containsExactly("in", "moved");
        assertThat(site.under(0, 0).entity().name()).isEqualTo("floor");
    }

    @Test
    void aHeldBodyIsFoundAndFollowed() {
        site.source(0, 0);
        site.spawn(porch("box").at(200_000, 1, 0));
        Entity crate = site.spawn(Site.body("box", 200_000, 1, 0, Table.EMPTY));
        site.run(60);
        assertThat(crate.position().y()).isEqualTo(1);
        crate.setPosition(200_010, 1, 0);
        site.run(2);
        assertThat(heard).containsExactly("in", "moved");
    }

    @Test
    void aTriggerReachesRoundTheSeamAndOutlastsAJumpOfTheOrigin() {
        site.streaming.configure(new Settings().cellSize(64).wrap(1024, 1024));
        site.spawn(porch("box").at(1023, 1, 0));
        site.run(1);
        Entity crate = crateOnAFloor();
        site.run(5);
        site.world.origin().moveTo(new Vector3d(400, 0, 0));
        site.run(5);
        assertThat(heard).containsExactly("in");
        crate.setPosition(5, 0.5, 0);
        site.run(2);
        assertThat(heard).containsExactly("in", "moved");
    }

    @Test
    void aGamesOwnTypeOfThatNameIsNoTrigger() {
        site.world.entities().define(new ComponentType("Trigger", Table.of("shape", "door")));
        crateOnAFloor();
        site.spawn(porch("box"));
        site.run(5);
        assertThat(heard).isEmpty();
    }

    private Entity crateOnAFloor() {
        site.spawn(EntityRecord.named("floor").at(0, -0.5, 0).scaled(50, 1, 50).withComponent("Collider", Table.EMPTY));
        return site.spawn(Site.body("box", 0, 0.5, 0, Table.EMPTY));
    }

    private static EntityRecord porch(String shape) {
        return EntityRecord.named("porch")
                .at(0, 1, 0)
                .scaled(4, 4, 4)
                .withComponent("Trigger", Table.of("shape", shape))
                .withComponent("Porch", Table.EMPTY);
    }
}
