package dev.vicinity.servers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.vicinity.Entity;
import dev.vicinity.ground.Ground;
import dev.vicinity.ground.Terrain;
import dev.vicinity.ground.TestGrounds;
import dev.vicinity.navigation.TestMeshes;
import dev.vicinity.network.shard.ShardEvent;
import dev.vicinity.network.shard.ShardInfo;
import dev.vicinity.option.Filing;
import dev.vicinity.option.LayerSettings;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Stamp;
import dev.vicinity.record.Table;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Only a shard's owner runs and changes what is in it. */
class OwnersTest extends WithServers {
    @Test
    void anEditInAnothersShardIsRefusedNamingTheOwner() {
        startBoth();
        long id = add(a, counter("far", 100));
        rig.run(1);

        assertThatThrownBy(() -> countOf(a, id))
                .hasMessageContaining("shard 1:0")
                .hasMessageContaining("\"b\"");
        assertThatThrownBy(() -> a.streaming.remove(id)).hasMessageContaining("\"b\"");
        assertThat(countOf(b, id)).isZero();
    }

    @Test
    void stampsAreForTheSetUpAlone() {
        Stamp.Hole hole = new Stamp.Hole(Stamp.Outline.disc(0, 0, 1));
        setUp = machine -> Ground.of(machine.world).terrain().hole(hole);
        startBoth();
        Terrain terrain = Ground.of(a.world).terrain();

        assertThatThrownBy(() -> terrain.hole(hole)).hasMessageContaining("one of several servers");
        assertThatThrownBy(terrain.stamps().get(0)::remove).hasMessageContaining("top level");
    }

    @Test
    void whatLeavesAParentFromTheSetUpIsUnderTheNextOwnersAtTheSamePlace() {
        setUp = machine -> {
            Entity crane = machine.entities.spawn("crane");
            Entity hook = machine.entities.spawn("hook");
            hook.setParent(crane);
            hook.setReplicated(true);
            crane.setPosition(20, 0, 32);
        };
        startBoth();
        rig.run(1);
        Entity hook = a.entities.find("hook");
        assertThat(hook.parent()).isEqualTo(a.entities.find("crane"));

        a.entities.find("crane").setPosition(100, 0, 32);
        rig.run(1);
        assertThat(b.entities.find("hook").parent()).isEqualTo(b.entities.find("crane"));
        assertThat(b.entities.find("hook").position().x()).isEqualTo(100 - 20);
        assertThatThrownBy(() -> a.network.setAlwaysRelevant(hook, true)).hasMessageContaining("\"b\" owns");
    }

    @Test
    void theWorldFilesCopyOfWhatWasJustDestroyedCannotBeEdited(@TempDir Path folder) {
        bake(folder, counter("cart", 60));
        startBoth();
        look(a, 60);
        look(b, 80);
        rig.run(1);
        long id = a.entities.find("cart").id();
        a.entities.byId(id).setPosition(80, 0, 32);
        rig.run(1);
        b.entities.byId(id).destroy();

        assertThatThrownBy(() -> countOf(b, id)).hasMessageContaining("destroyed");
    }

    @Test
    void explainAndShardsNameTheOwner(@TempDir Path folder) {
        bake(folder, counter("far", 70));
        startBoth();
        look(a, 60);
        rig.run(1);

        assertThat(a.streaming.explain("4:2", null).toString()).contains("other-shard", "the server \"b\" owns");
        assertThat(a.entities.find("far")).isNull();
        assertThat(a.network.shards())
                .isEqualTo(b.network.shards())
                .extracting(ShardInfo::key, ShardInfo::owner)
                .containsExactly(tuple("0:0", "a"), tuple("1:0", "b"));
    }

    @Test
    void whatTheDatabaseCannotKeepIsRefusedOnceTheLevelIsSetUp() {
        setUp = machine -> machine.streaming.setProxy("0:0", List.of(EntityRecord.named("hill")));
        startBoth();

        assertThatThrownBy(() -> a.streaming.setProxy("0:0", List.of()))
                .hasMessageContaining("proxies only in the level's set-up");
        assertThatThrownBy(a.streaming::clear).hasMessageContaining("clear only in the level's set-up");
    }

    @Test
    void aTellRunsOnceOnTheOwnerWhetherItsEntityStandsOrNot() {
        startBoth();
        look(b, 80);
        long standing = add(a, counter("standing", 80));
        long away = add(a, counter("away", 120));
        a.network.tell(a.entities.byId(standing), "ring", Table.EMPTY);
        a.network.tell(a.entities.byId(away), "ring", Table.EMPTY);
        rig.run(2);

        assertThat(calls).containsExactly("b told standing", "b told away");
        assertThat(List.of(countOf(b, standing), countOf(b, away))).containsOnly(1.0);
    }

    @Test
    void aTimerRingsOnceOnTheOwner(@TempDir Path folder) {
        bake(
                folder,
                counter("west", 10).withAttribute("wakeIn", 3.0),
                counter("east", 100).withAttribute("wakeIn", 3.5));
        startBoth();
        long id = add(a, counter("crossing", 50));
        a.streaming.edit(a.entities.byId(id), entity -> {
            entity.component(COUNTER).wakeIn(3);
            entity.setPosition(100, 0, 32);
        });
        rig.run(1.5);
        assertThat(calls).isEmpty();
        rig.run(10);

        assertThat(calls).containsExactly("a wake west", "b wake east", "b wake crossing");
    }

    @Test
    void aTimerInAShardThatNobodyHasRingsOnce(@TempDir Path folder) {
        bake(folder, counter("far", -500).withAttribute("wakeIn", 2.0));
        startBoth();
        rig.run(10);

        assertThat(calls).singleElement().asString().endsWith("wake far");
    }

    @Test
    void whatTheSetUpAddsToAPersistentLayerStandsOnceThoughNobodyIsNear() {
        setUp = machine -> {
            machine.streaming.setLayer("lasting", new LayerSettings().persistent(true));
            machine.streaming.add(List.of(counter("tower", -500)), new Filing().layer("lasting"));
        };
        startBoth();
        ClientMachine ann = join("ann", a);
        rig.run(1);

        assertThat(List.of(a, b))
                .filteredOn(server -> server.entities.find("tower") != null)
                .hasSize(1);
        assertThat(ann.entities.findAll("tower")).hasSize(1);
    }

    @Test
    void aTravellerLandsWhereItPassesInAnothersShardAndArrivesOnce() {
        setUp = machine -> {
            TestGrounds.on(machine.world, machine.worker());
            TestMeshes.on(machine.world, machine.worker());
        };
        startBoth();
        look(b, 96);
        long id = add(
                a,
                counter("pedlar", 8)
                        .withComponent("NavAgent", Table.of("target", Table.of("x", 250, "z", 32), "speed", 10)));
        rig.run(9);

        assertThat(b.has(id)).isTrue();
        assertThat(b.entities.byId(id).position().x).isCloseTo(98, within(3.0));
        rig.run(14);
        assertThat(calls).isEmpty();
        rig.run(5);
        assertThat(calls).singleElement().asString().endsWith("arrived pedlar");
    }

    @Test
    void aBodyNearABorderHasTheNeighboursCollidersUnderIt() {
        setUp = machine -> TestGrounds.on(machine.world, machine.worker());
        rig.slowestJob = 0.2;
        startBoth();
        long deck = add(
                b,
                EntityRecord.named("deck")
                        .at(BORDER + 2, -0.5, 32)
                        .scaled(30, 1, 30)
                        .withComponent("Collider", Table.of("shape", "box")));
        long crate = add(
                a,
                EntityRecord.named("crate")
                        .at(BORDER - 6, 0.5, 32)
                        .withComponent("Collider", Table.of("shape", "box"))
                        .withComponent("RigidBody", Table.EMPTY));
        rig.run(2);
        look(a, BORDER - 6);
        rig.await(2, "the crate stands", () -> a.has(crate));
        for (int i = 0; i < 60; i++) {
            rig.tick();
            assertThat(a.entities.byId(crate).position().y).isCloseTo(0.5, within(0.1));
        }
        assertThat(a.has(deck)).isFalse();

        b.streaming.remove(deck);
        rig.await(5, "the crate falls", () -> a.entities.byId(crate).position().y < -1);
    }

    @Test
    void serversShareTheShardsOutByWhereThePlayersAre() {
        a = rig.serve("a");
        spawn.set(32, 0, 32);
        ClientMachine ann = join("ann", a);
        spawn.set(-288, 0, 32);
        ClientMachine bob = join("bob", a);
        b = rig.serve("b");
        rig.await(
                5,
                "each has a player",
                () -> a.players().size() == 1 && b.players().size() == 1);
        int events = a.events.size();
        rig.run(10);

        assertThat(a.events.subList(events, a.events.size()))
                .extracting(ShardEvent::kind)
                .doesNotContain(ShardEvent.Kind.SHARD_LOST);
        assertThat(a.events(ShardEvent.Kind.SHARD_LOST))
                .extracting(ShardEvent::server)
                .containsExactly("b");
        assertThat(calls).containsExactly("a join ann", "a join bob");
        assertThat(ann.loss).isNull();
        assertThat(bob.loss).isNull();
    }
}
