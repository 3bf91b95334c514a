package dev.vicinity.network.internal.database;

import static dev.vicinity.network.internal.database.Rows.BAKED;
import static dev.vicinity.network.internal.database.Rows.EAST;
import static dev.vicinity.network.internal.database.Rows.IDLE;
import static dev.vicinity.network.internal.database.Rows.WEST;
import static dev.vicinity.network.internal.database.Rows.blob;
import static dev.vicinity.network.internal.database.Rows.cargo;
import static dev.vicinity.network.internal.database.Rows.cellOf;
import static dev.vicinity.network.internal.database.Rows.entry;
import static dev.vicinity.network.internal.database.Rows.roots;
import static dev.vicinity.network.internal.database.Rows.tell;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.stream.overlay.CellAddress;
import dev.vicinity.internal.stream.overlay.Overlay;
import dev.vicinity.option.LayerState;
import dev.vicinity.record.Table;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What servers count on of any {@link Database}. Each test begins with an empty world, and the runs "west" and "east" with a shard each. */
public abstract class DatabaseContract {
    protected Database database;
    protected long west;
    protected long east;

    protected abstract void expire(long run);

    /** Call it before each test, with an empty database. */
    protected final void begin(Database empty) {
        database = empty;
        assertThat(database.world()).isNull();
        assertThat(database.snapshot()).isNull();
        assertThat(database.found(new Rows().world("first", 1), false)).isTrue();
        west = database.register("west", "w:1", List.of(WEST), IDLE);
        east = database.register("east", "e:1", List.of(), IDLE);
        database.claim(west, List.of(WEST));
        database.claim(east, List.of(WEST, EAST));
    }

    @Test
    void aShardHasOneOwnerAndEachNextOwnerAHigherFence() {
        assertThat(database.shardsSince(0))
                .extracting(Database.Shard::key, Database.Shard::owner, Database.Shard::fence)
                .containsExactly(tuple(WEST, west, 1L), tuple(EAST, east, 1L));
        long seen = database.shardsSince(0).get(1).revision();

        database.evict(west, true);
        assertThat(database.shardsSince(seen)).as("its lease holds").isEmpty();
        expire(west);
        database.evict(west, true);
        assertThat(database.orphans()).containsExactly(WEST);
        database.claim(west, List.of(WEST));
        database.claim(east, List.of(WEST));

        assertThat(database.shardsSince(seen))
                .extracting(Database.Shard::key, Database.Shard::owner, Database.Shard::fence)
                .containsExactly(tuple(WEST, east, 2L));
    }

    @Test
    void aLeaseThatHasRunOutIsRenewedUntilItsRunIsEvicted() {
        expire(west);
        assertThat(database.members()).extracting(Database.Member::isExpired).containsExactly(true, false);
        assertThat(database.register("west", "other:1", List.of(), IDLE)).isZero();

        assertThat(database.renew(west, new Database.Status(3, 1.5, true, 20))).isTrue();
        Database.Member member = database.members().get(0);
        assertThat(member.isExpired()).isFalse();
        assertThat(member.prefers()).containsExactly(WEST);
        assertThat(member.status().players()).isEqualTo(3);
        assertThat(member.status().clock()).isBetween(20.0, 21.0);

        database.evict(west, false);
        assertThat(database.renew(west, IDLE)).isFalse();
        assertThat(database.world().clock()).isEqualTo(20);
        assertThat(database.register("west", "other:1", List.of(), IDLE)).isGreaterThan(east);
    }

    @Test
    void aStaleOwnersWriteIsRejectedWhole() {
        Rows late = new Rows().under(WEST, 1).group(WEST, entry("late", 1)).send(tell(EAST, 2, "late"));
        expire(west);
        database.evict(west, true);
        assertThat(database.commit(late.batch(west, 1))).as("with no owner").isFalse();

        long again = database.register("west", "w:1", List.of(), IDLE);
        database.claim(again, List.of(WEST));
        assertThat(database.commit(late.batch(west, 2))).as("of the old run").isFalse();
        assertThat(database.commit(late.batch(again, 1)))
                .as("under the old fence")
                .isFalse();
        assertThat(database.commit(late.under(WEST, 2).batch(east, 1)))
                .as("under another's fence")
                .isFalse();
        assertThat(database.commit(late.under(EAST, 1).batch(again, 1)))
                .as("to another's shard too")
                .isFalse();
        assertThat(database.commit(new Rows().send(tell(EAST, 2, "late")).batch(west, 3)))
                .as("of mail alone")
                .isFalse();

        assertThat(roots(database.snapshot().content())).isEmpty();
        assertThat(database.snapshot().mail()).isEmpty();
        assertThat(database.writes(List.of(WEST))).containsEntry(WEST, 0L);
    }

    @Test
    void aBatchThatIsSentTwiceIsStoredOnceEvenIfItGaveItsShardAway() {
        Batch batch = new Rows()
                .under(WEST, 1)
                .send(tell(EAST, 2, "once"))
                .give(WEST, east)
                .batch(west, 1);
        assertThat(database.commit(batch)).isTrue();
        assertThat(database.commit(batch)).isTrue();

        assertThat(database.mail(east)).hasSize(1);
        assertThat(database.shardsSince(0).get(1))
                .extracting(Database.Shard::key, Database.Shard::owner, Database.Shard::fence)
                .containsExactly(WEST, east, 2L);
        assertThat(database.commit(new Rows().under(WEST, 1).batch(west, 2))).isFalse();
    }

    @Test
    void aShardThatIsGivenToARunThatHasEndedHasNoOwner() {
        database.evict(east, false);
        assertThat(database.commit(new Rows().under(WEST, 1).give(WEST, east).batch(west, 1)))
                .isTrue();
        assertThat(database.orphans()).containsExactly(WEST, EAST);
    }

    @Test
    void aHandoverLeavesAGroupInOnePlaceAtEachStepAndATellFollowsIt() {
        LogEntry cart = entry("cart", 1, 2);
        database.commit(new Rows().under(WEST, 1).group(WEST, cart).batch(west, 1));
        assertThat(database.locate(2)).isEqualTo(WEST);

        database.commit(new Rows()
                .under(WEST, 1)
                .group(WEST, LogEntry.tombstone(1))
                .send(tell(WEST, 2, "behind"))
                .send(cargo(EAST, cart))
                .batch(west, 2));
        assertThat(roots(database.snapshot().content())).isEmpty();
        assertThat(database.locate(2)).isEqualTo(EAST);
        assertThat(database.mail(west)).isEmpty();
        List<Mail> mail = database.mail(east);
        assertThat(mail).extracting(Mail::isTell).containsExactly(false, true);
        assertThat(mail.get(0).cargo().entries().get(0).hasSameBytes(cart)).isTrue();

        database.commit(new Rows()
                .under(EAST, 1)
                .group(EAST, cart)
                .handle(mail.stream().map(Mail::id).toList())
                .batch(east, 1));
        assertThat(database.snapshot().mail()).isEmpty();
        assertThat(roots(database.load(EAST))).containsExactly(1L);
    }

    @Test
    void aKeyIsFoundInAGroupATreeOrTheMailAndNotByItsHash() {
        database.commit(new Rows()
                .under(WEST, 1)
                .group(WEST, Rows.keyed("Aa", 1))
                .tree(WEST, Rows.keyed("BB", 2))
                .send(cargo(EAST, Rows.keyed("'; drop table", 3)))
                .batch(west, 1));
        assertThat(Stream.of("Aa", "BB", "'; drop table", "none").map(database::holdersOf))
                .containsExactly(List.of(1L), List.of(2L), List.of(3L), List.of());

        database.commit(
                new Rows().under(WEST, 1).group(WEST, entry("with no key", 1)).batch(west, 2));
        assertThat(database.holdersOf("Aa")).isEmpty();
    }

    @Test
    void aTellWaitsUntilAShardHasItsEntity() {
        database.commit(new Rows().send(tell(WEST, 1, "early")).batch(east, 1));
        Rows notHere = new Rows();
        notHere.forwarded.add(database.mail(west).get(0).toward(null));
        database.commit(notHere.batch(west, 1));
        assertThat(database.mail(west)).isEmpty();

        database.commit(new Rows().under(EAST, 1).tree(EAST, entry("wolf", 1)).batch(east, 2));
        assertThat(database.orphans()).isEmpty();
        assertThat(database.mail(east)).extracting(mail -> mail.note().name()).containsExactly("early");
    }

    @Test
    void aCellHoldsOnlyWhatDiffersFromTheWorldFile() {
        database.commit(new Rows()
                .under(WEST, 1)
                .cell(cellOf(WEST), Overlay.ofAll(true), entry("a", 1), entry("b", 2), entry("baked", BAKED))
                .batch(west, 1));
        database.commit(new Rows()
                .under(WEST, 1)
                .cell(cellOf(WEST), Overlay.ofSome(), LogEntry.tombstone(1), LogEntry.tombstone(BAKED))
                .batch(west, 2));

        Overlay overlay = database.load(WEST).cells().get(0).overlay();
        assertThat(overlay.isGenerated()).isTrue();
        assertThat(overlay.entries.values())
                .extracting(LogEntry::rootId, LogEntry::isTombstone)
                .containsExactly(tuple(2L, false), tuple(BAKED, true));
        assertThat(database.locate(BAKED)).isNull();

        database.commit(new Rows()
                .under(WEST, 1)
                .cell(cellOf(WEST), Overlay.ofAll(false))
                .batch(west, 3));
        assertThat(database.load(WEST).cells()).isEmpty();
        assertThat(database.writes(List.of(WEST, EAST))).isEqualTo(Map.of(WEST, 3L, EAST, 0L));
    }

    @Test
    void aPeekHasTheCellsAndTheTreesThatItNames() {
        database.commit(new Rows()
                .under(WEST, 1)
                .group(WEST, entry("rock", 1))
                .tree(WEST, entry("wall", 2))
                .tree(WEST, entry("wolf", 3))
                .batch(west, 1));
        assertThat(roots(database.peek(List.of(cellOf(WEST)), List.of(WEST), List.of("wall"))))
                .containsExactly(2L, 1L);
        assertThat(roots(database.peek(List.of(cellOf(EAST)), List.of(), List.of("wall"))))
                .isEmpty();
    }

    @Test
    void oneRunAtATimeAdmitsANewPlayer() {
        assertThat(database.findAvatar(west, "ann").joining()).isEqualTo(west);
        assertThat(database.findAvatar(east, "ann").joining()).isEqualTo(west);
        database.forgetJoin(east, "ann");
        assertThat(database.findAvatar(east, "ann").joining()).isEqualTo(west);
        database.forgetJoin(west, "ann");
        assertThat(database.findAvatar(east, "ann").joining()).isEqualTo(east);
        database.evict(east, false);
        assertThat(database.findAvatar(west, "ann").joining()).isEqualTo(west);

        Rows joined = new Rows().under(WEST, 1).tree(WEST, entry("ann", 1));
        joined.avatars.put("ann", 1L);
        database.commit(joined.batch(west, 1));
        assertThat(database.findAvatar(west, "ann")).isEqualTo(new Database.Whereabouts(1, WEST, 0));

        Rows destroyed = new Rows().under(WEST, 1);
        destroyed.goneTrees.add(1L);
        database.commit(destroyed.batch(west, 2));
        assertThat(database.findAvatar(west, "ann")).isEqualTo(new Database.Whereabouts(0, null, west));
    }

    @Test
    void anAnnouncementReachesEachOtherRunOnceAndInOrder() {
        database.announce(west, List.of(blob("2"), blob("1")));
        assertThat(database.takeAnnouncements(west)).isEmpty();
        assertThat(database.takeAnnouncements(east)).containsExactly(blob("2"), blob("1"));
        assertThat(database.takeAnnouncements(east)).isEmpty();
    }

    @Test
    void theFirstTreeOfAnOriginCounts() {
        assertThat(database.introduce(
                        Map.of("wolf#1", cargo(WEST, entry("wolf", 6)), "fox#1", cargo(WEST, entry("fox", 7)))))
                .isEqualTo(Map.of("wolf#1", 5L, "fox#1", 7L));
        assertThat(database.introduce(Map.of("fox#1", cargo(WEST, entry("fox", 8)))))
                .isEqualTo(Map.of("fox#1", 7L));
        assertThat(database.mail(west)).extracting(Mail::entity).containsExactly(7L);
    }

    @Test
    void aWorldIsReplacedOnlyWhenAskedAndWhileNoLeaseHolds() {
        database.commit(new Rows()
                .under(WEST, 1)
                .group(WEST, entry("old", 1))
                .send(tell(WEST, 1, "old"))
                .batch(west, 1));
        long nextId = database.takeIds() + 10 * Database.IDS_IN_A_BLOCK + 5;
        Database.Snapshot second = new Rows().tree(EAST, entry("new", 2)).world("second", nextId);
        assertThat(database.found(second, false)).isFalse();
        expire(west);
        assertThat(database.found(second, true)).isFalse();
        assertThat(database.world().contentHash()).isEqualTo("first");

        expire(east);
        assertThat(database.found(second, true)).isTrue();
        assertThat(database.world()).isEqualTo(second.world());
        assertThat(roots(database.snapshot().content())).containsExactly(2L);
        assertThat(database.snapshot().mail()).isEmpty();
        assertThat(database.orphans()).containsExactly(EAST);
        assertThat(database.renew(west, IDLE)).isFalse();
        long block = database.takeIds();
        assertThat(block).isGreaterThanOrEqualTo(nextId);
        assertThat(database.snapshot().nextId()).isGreaterThanOrEqualTo(block + Database.IDS_IN_A_BLOCK);
    }

    @ParameterizedTest
    @ValueSource(strings = {"'; drop table vicinity.groups; --", "\"{a,b}\\ ? $1 %", "NULL", " Zoë 村 🌲 "})
    void aNameStaysAName(String name) {
        long run = database.register(name, name, List.of(), IDLE);
        assertThat(database.members().get(2))
                .extracting(Database.Member::name, Database.Member::address)
                .containsExactly(name, name);
        assertThat(database.findAvatar(run, name).joining()).isEqualTo(run);

        Rows rows = named(name).part(name, name).send(Mail.of(EAST, 7, new Mail.Note(name, Table.EMPTY), name));
        rows.avatars.put(name, 1L);
        assertThat(database.commit(rows.batch(west, 1))).isTrue();

        assertHasLayerAndOrigin(name);
        assertThat(database.findAvatar(run, name).avatar()).isEqualTo(1);
        assertThat(database.snapshot().content().avatars()).containsOnlyKeys(name);
        assertThat(database.parts()).isEqualTo(Map.of(name, blob(name)));
        assertThat(database.mail(east).get(0).sender()).isEqualTo(name);
    }

    @Test
    void aLayerAndAnOriginMayHaveAnyBytes() {
        String name = "a\0b" + (char) 0xDCFF;
        assertThat(database.commit(named(name).batch(west, 1))).isTrue();
        assertHasLayerAndOrigin(name);
    }

    private static Rows named(String name) {
        Rows rows = new Rows().under(WEST, 1).cell(new CellAddress(name, -2, WEST), Overlay.ofSome(), entry(name, 1));
        rows.states.put(name, LayerState.UNLOADED);
        return rows;
    }

    private void assertHasLayerAndOrigin(String name) {
        Content.CellRows cell = database.load(WEST).cells().get(0);
        assertThat(cell.cell()).isEqualTo(new CellAddress(name, -2, WEST));
        assertThat(cell.overlay().entries.get(1).hasSameBytes(entry(name, 1))).isTrue();
        assertThat(database.states()).isEqualTo(Map.of(name, LayerState.UNLOADED));
        database.introduce(Map.of(name, cargo(WEST, entry("tree", 3))));
        assertThat(database.snapshot().origins()).containsEntry(name, 3L);
    }
}
