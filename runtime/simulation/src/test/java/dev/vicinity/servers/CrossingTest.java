package dev.vicinity.servers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.Entity;
import dev.vicinity.network.MemoryNetwork;
import dev.vicinity.network.shard.ShardEvent;
import dev.vicinity.option.Settings;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.Table;
import java.nio.file.Path;
import java.util.List;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Players and groups go from one server to another. */
class CrossingTest extends WithServers {
    @Test
    void aPlayerCrossesWithWhatItCarriesWithNoLoadingAndNoSecondJoin() {
        startBoth();
        long west = add(a, counter("west", 58));
        long east = add(a, counter("east", 66));
        ClientMachine ann = join("ann", a);
        long avatar = ann.avatar().id();
        long sword = a.entities
                .spawn(counter("sword", 0), a.entities.byId(avatar), false)
                .id();
        a.entities.byId(avatar).setAttribute("gold", 7);
        rig.run(0.5);
        assertThat(ann.network.stats().connections()).isEqualTo(2);
        while (!ann.stepToward(new Vector3d(85, 0, 32), 10)) {
            rig.tick();
            assertThat(List.of(avatar, sword, west, east)).allMatch(ann::has);
        }
        rig.run(0.5);

        assertThat(calls).containsExactly("a join ann");
        assertThat(a.has(avatar) || a.has(sword)).isFalse();
        assertThat(b.entities.byId(sword).parent().attribute("gold")).isEqualTo(7.0);
        assertThat(b.network.peers().get(0).avatar().position().x).isEqualTo(85);
        assertThat(a.events(ShardEvent.Kind.HANDED_OVER))
                .containsExactly(
                        new ShardEvent(ShardEvent.Kind.HANDED_OVER, "1:0", new EntityRef(east), "b"),
                        new ShardEvent(ShardEvent.Kind.HANDED_OVER, "1:0", new EntityRef(avatar), "b"));
        assertThat(b.events(ShardEvent.Kind.RECEIVED))
                .endsWith(new ShardEvent(ShardEvent.Kind.RECEIVED, "1:0", new EntityRef(avatar), "a"));
    }

    @Test
    void aPlayerCrossesTheSeamOfAMapThatWraps() {
        setUp = machine -> machine.streaming.configure(new Settings().wrap(256, 256));
        spawn.set(10, 0, 32);
        a = rig.serve("a", "0:0");
        b = rig.serve("b", "3:0", "-1:0");
        rig.run(1);
        long beyond = add(a, counter("beyond", -8));
        ClientMachine ann = join("ann", a);
        rig.run(0.5);
        for (int i = 0; i < 60; i++) {
            ann.avatar().setPosition(ann.avatar().position().sub(0.5, 0, 0));
            rig.tick();
            assertThat(ann.has(beyond)).isTrue();
        }

        assertThat(b.players()).containsExactly("ann");
        assertThat(a.events(ShardEvent.Kind.RECEIVED)).isEmpty();
    }

    @Test
    void aGeneratedGroupThatHasCrossedOutlastsTheMakingOfItsCellOnItsNewServer() {
        generateBush();
        startBoth();
        look(a, 40);
        rig.run(1);
        long bush = a.entities.find("bush").id();
        a.entities.byId(bush).setPosition(120, 0, 32);
        rig.run(1);
        look(b, 50);
        rig.run(1);
        a.network.tell(a.entities.byId(bush), "ring", Table.EMPTY);
        rig.run(1);

        assertThat(countOf(b, bush)).isEqualTo(1);
    }

    @Test
    void whatGoesToAndFroAtABorderDoesNotBounce() {
        startBoth();
        long cart = add(a, counter("cart", 60));
        ClientMachine ann = join("ann", a);
        for (int i = 0; i < 20; i++) {
            double x = BORDER + (i % 2 == 0 ? 3 : -3);
            ann.avatar().setPosition(x, 0, 32);
            rig.run(0.25);
            a.entities.byId(cart).setPosition(x, 0, 32);
        }

        assertThat(a.events(ShardEvent.Kind.HANDED_OVER)).isEmpty();
    }

    @Test
    void aPlayerWhoBeginsInAnothersShardIsReadyWithAllThatIsNear() {
        startBoth();
        spawn.set(126, 0, 62);
        long beyond = add(b, EntityRecord.named("beyond").at(130, 0, 66));
        rig.slowestJob = 0.2;
        ClientMachine ann = rig.join("ann", a);
        rig.await(6, "ann is ready", () -> ann.isReady);
        rig.slowestJob = 0;
        rig.run(0.4);

        assertThat(ann.streaming.isReady(spawn, 30)).isTrue();
        assertThat(ann.has(beyond)).isTrue();
        assertThat(b.players()).containsExactly("ann");
        assertThat(calls).containsExactly("a join ann");
    }

    @Test
    void aPlayerWhoJoinsAgainIsSentToTheAvatar() {
        startBoth();
        ClientMachine first = join("ann", a);
        long avatar = first.avatar().id();
        first.avatar().setPosition(110, 0, 32);
        rig.run(1);
        first.leave();
        rig.run(0.5);
        ClientMachine again = join("ann", a);

        assertThat(again.avatar().id()).isEqualTo(avatar);
        assertThat(again.avatar().position().x).isEqualTo(110);
        assertThat(calls).containsExactly("a join ann", "b leave ann", "b join ann");
    }

    @Test
    void aPlayerWhoLeavesInTheMiddleOfAHandoverHasLeftOnce() {
        startBoth();
        spawn.set(10, 0, 32);
        ClientMachine ann = join("ann", a);
        ann.avatar().setPosition(110, 0, 32);
        rig.await(1, "the avatar has left", () -> a.players().isEmpty());
        ann.kill();
        rig.run(15);

        assertThat(calls).containsExactly("a join ann", "b leave ann");
    }

    @Test
    void aBakedGroupThatCrossesLeavesItsCellThoughItsFirstServerIsSlowToSaySo(@TempDir Path folder) {
        bake(folder, counter("cart", 40));
        startBoth();
        look(a, 40);
        spawn.set(85, 0, 32);
        ClientMachine ann = join("ann", b);
        rig.run(1);
        long cart = a.entities.find("cart").id();
        assertThat(ann.has(cart)).isFalse();
        MemoryNetwork.End fromA = ann.host.ends().stream()
                .filter(end -> end.address().endsWith(":" + a.port))
                .findFirst()
                .orElseThrow();
        fromA.setReading(false);
        a.entities.byId(cart).setPosition(80, 0, 32);
        rig.await(1, "it is seen at its new place", () -> ann.has(cart));
        ann.avatar().setPosition(70, 0, 32);
        for (int i = 0; i < 40; i++) {
            fromA.setReading(i >= 20);
            rig.tick();
            assertThat(ann.entities.findAll("cart"))
                    .singleElement()
                    .extracting(each -> each.position().x)
                    .isEqualTo(80.0);
            assertThat(ann.streaming.explain("2:2", null).text()).doesNotContain("could not be read");
        }
    }

    @Test
    void aBroadcastAndWhatIsAlwaysRelevantReachTheOtherServersPlayers() {
        startBoth();
        spawn.set(10, 0, 32);
        ClientMachine ann = join("ann", a);
        ann.network.on("dawn", (message, from) -> calls.add("ann dawn"));
        Entity beacon = b.entities.spawn(counter("beacon", 120));
        b.network.setAlwaysRelevant(beacon, true);
        b.network.broadcast("dawn", Table.EMPTY);
        rig.run(2);

        assertThat(ann.has(beacon.id())).isTrue();
        assertThat(calls).containsExactly("a join ann", "ann dawn");
    }
}
