package dev.vicinity.servers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.ComponentType;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.network.internal.database.Batch;
import dev.vicinity.network.internal.database.Database;
import dev.vicinity.network.shard.ShardEvent;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import org.junit.jupiter.api.Test;

/** Servers die, stall, stop and lose their database. */
class TakeoverTest extends WithServers {
    @Test
    void anotherTakesADeadServersShardsInTimeAndItsPlayersFollow() {
        startBoth();
        spawn.set(10, 0, 32);
        ClientMachine ann = join("ann", a);
        long id = add(a, counter("well", 12));
        rig.run(2);
        a.kill();
        ann.avatar().setPosition(15, 0, 32);
        rig.await(10, "b has the player", () -> !b.players().isEmpty());
        rig.run(1);

        assertThat(b.shards).contains("0:0");
        assertThat(b.has(id) && ann.has(id)).isTrue();
        assertThat(b.network.peers().get(0).avatar().position().x).isEqualTo(15);
        assertThat(calls).containsExactly("a join ann");
    }

    @Test
    void aPlayerWhoseAvatarIsWithADeadServerJoinsOnceThatIsTakenOver() {
        startBoth();
        join("ann", a).leave();
        rig.run(2);
        a.kill();
        ClientMachine again = rig.join("ann", b);
        rig.await(10, "ann is ready", () -> again.isReady);

        assertThat(calls).containsExactly("a join ann", "a leave ann", "b join ann");
    }

    @Test
    void theLateWritesOfAStalledServerAreRejected() {
        startBoth();
        long id = add(a, counter("well", 12));
        rig.run(2);
        rig.slowestJob = 1;
        a.network.tell(a.entities.byId(id), "ring", Table.EMPTY);
        long late = add(a, counter("late", 100));
        rig.await(1, "a batch is under way", () -> a.network.stats().checkpointing());
        a.pause(12);
        rig.slowestJob = 0;
        rig.run(11);
        assertThat(countOf(b, id)).isZero();
        rig.run(4);

        assertThat(a.events)
                .extracting(ShardEvent::kind)
                .filteredOn(kind -> kind != ShardEvent.Kind.HANDED_OVER)
                .containsExactly(
                        ShardEvent.Kind.SHARD_GAINED, ShardEvent.Kind.SHARD_LOST, ShardEvent.Kind.SHARD_GAINED);
        assertThat(countOf(a, id)).isZero();
        assertThat(rig.database.locate(late)).isNull();
    }

    @Test
    void aClientTakesBackWhatACrashHasUndoneInAGeneratedCell() {
        generateBush();
        rig.checkpoint = 1000;
        startBoth();
        ClientMachine ann = join("ann", a);
        rig.run(1);
        a.entities.find("bush").destroy();
        rig.await(1, "the bush is gone", () -> ann.entities.find("bush") == null);
        a.kill();

        rig.await(10, "the bush is back", () -> ann.entities.find("bush") != null);
    }

    @Test
    void aTreeThatEndsAsItStartsOnItsNextOwnerIsGoneForGood() {
        setUp = machine -> machine.entities.define(new ComponentType("Bubble", Table.EMPTY).onStart(self -> {
            if (machine == b) {
                self.entity().destroy();
            }
        }));
        startBoth();
        long id = a.entities
                .spawn(EntityRecord.named("bubble").withComponent("Bubble", Table.EMPTY), null, true)
                .id();
        rig.tick();
        a.stop();
        rig.run(3);

        assertThat(b.shards).contains("0:0");
        assertThat(rig.database.locate(id)).isNull();
    }

    @Test
    void aTellRunsAgainAfterACrashOnTheStateFromBefore() {
        startBoth();
        long id = add(b, counter("well", 100));
        rig.run(2);
        rig.tap = (server, method, argument, hasTakenEffect) -> {
            if (server == b
                    && argument instanceof Batch batch
                    && !batch.handled().isEmpty()) {
                b.kill();
            }
        };
        a.network.tell(a.entities.byId(id), "ring", Table.EMPTY);
        rig.run(10);

        assertThat(calls).containsExactly("b told well", "a told well");
        assertThat(countOf(a, id)).isEqualTo(1);
    }

    @Test
    void aCleanStopLosesNothingThoughTheDatabaseIsAwayForAWhile() {
        rig.checkpoint = 1000;
        startBoth();
        ClientMachine ann = join("ann", a);
        long id = add(a, counter("well", 42));
        a.network.tell(a.entities.byId(id), "ring", Table.EMPTY);
        a.cutOff(2);
        a.stop();
        rig.await(2, "b has the player", () -> !b.players().isEmpty());

        assertThat(countOf(b, id)).isEqualTo(1);
        assertThat(ann.loss).isNull();
    }

    @Test
    void withNoDatabaseAServerKeepsItsFramesAndItsChangesAndRecovers() {
        int[] frames = new int[2];
        setUp = machine ->
                machine.entities.define(new ComponentType("Mill", Table.EMPTY).onUpdate((self, dt) -> frames[0]++));
        startBoth();
        a.world.onUpdate(dt -> frames[1]++);
        look(a, 20);
        a.cutOff(20);
        b.cutOff(20);
        long id = add(a, EntityRecord.named("mill").at(20, 0, 32).withComponent("Mill", Table.EMPTY));
        rig.run(19);
        assertThat(frames[0] * Rig.TICK).isBetween(2.0, Database.LEASE_SECONDS);
        assertThat(frames[1] * Rig.TICK).isEqualTo(19);
        assertThat(a.network.stats().suspended()).isTrue();
        rig.run(4);

        assertThat(a.network.stats().suspended()).isFalse();
        assertThat(a.events(ShardEvent.Kind.SHARD_LOST)).isEmpty();
        assertThat(rig.database.locate(id)).isEqualTo(new CellKey(0, 0));
    }

    @Test
    void aSecondServerOfOneNameGivesUpAndOneThatWasLongDeadIsReplacedAtOnce() {
        a = rig.serve("a", "0:0");
        a.host.close();
        ServerMachine twin = rig.serve("a", "0:0");
        rig.run(12);
        assertThat(twin.network.failure()).isEqualTo("another server named \"a\" is running");
        twin.kill();
        a.kill();
        rig.run(6);
        ServerMachine again = rig.serve("a", "0:0");
        rig.tick();

        assertThat(again.shards).containsExactly("0:0");
    }
}
