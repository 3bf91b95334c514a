package dev.vicinity.network.internal.postgres;

import static dev.vicinity.network.internal.database.Rows.EAST;
import static dev.vicinity.network.internal.database.Rows.IDLE;
import static dev.vicinity.network.internal.database.Rows.WEST;
import static dev.vicinity.network.internal.database.Rows.cargo;
import static dev.vicinity.network.internal.database.Rows.entry;
import static dev.vicinity.network.internal.database.Rows.roots;
import static dev.vicinity.network.internal.database.Rows.tell;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vicinity.internal.space.CellKey;
import dev.vicinity.network.WithPostgres;
import dev.vicinity.network.internal.database.Batch;
import dev.vicinity.network.internal.database.Database;
import dev.vicinity.network.internal.database.DatabaseContract;
import dev.vicinity.network.internal.database.DatabaseException;
import dev.vicinity.network.internal.database.Rows;
import dev.vicinity.testpostgres.TemporaryPostgres;
import java.util.AbstractList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;

/** The contract, and what only connections that work at the same time can show. */
@Tag("slow")
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@ExtendWith(WithPostgres.class)
class PostgresTest extends DatabaseContract {
    private static final int RACES = 25;
    private static String url;

    private Connections connections;

    /** As a batch's handled mail, it stops the transaction after the groups have been written, until it is told to go on. */
    private static final class Pause extends AbstractList<Long> {
        final CompletableFuture<Boolean> reached = new CompletableFuture<>();
        final CompletableFuture<Runnable> goesOn = new CompletableFuture<>();

        @Override
        public int size() {
            reached.complete(true);
            goesOn.join().run();
            return 0;
        }

        @Override
        public Long get(int index) {
            throw new IndexOutOfBoundsException(index);
        }

        void end() {
            goesOn.complete(() -> {});
        }
    }

    @BeforeEach
    void open(TemporaryPostgres postgres) {
        url = url == null ? postgres.newDatabase() : url;
        connections = new Connections(url);
        connections.execute("DROP SCHEMA IF EXISTS vicinity CASCADE");
        begin(connections.open());
    }

    @AfterEach
    void close() {
        connections.close();
    }

    @Override
    protected void expire(long run) {
        connections.expire(run);
    }

    @Test
    void ofTwoThatClaimAtOnceOneGetsEachShard() throws Exception {
        Postgres other = connections.open();
        for (int race = 1; race <= RACES; race++) {
            List<CellKey> shards = List.of(new CellKey(race, 1), new CellKey(race, 2));
            connections.race(List.<Callable<Boolean>>of(
                    () -> claim(database, west, shards),
                    () -> claim(other, east, List.of(shards.get(1), shards.get(0)))));
        }
        assertThat(database.shardsSince(0))
                .hasSize(2 + 2 * RACES)
                .allMatch(shard -> shard.fence() == 1 && shard.owner() != 0);
    }

    @Test
    void aCommitThatRacesATakeoverIsEitherReadByTheNextOwnerOrNeverStored() throws Exception {
        Postgres stale = connections.open();
        for (int race = 1; race <= RACES; race++) {
            CellKey shard = new CellKey(race, 1);
            long run = stale.register("stale", "s:1", List.of(), IDLE);
            stale.claim(run, List.of(shard));
            expire(run);
            Batch batch =
                    new Rows().under(shard, 1).group(shard, entry("late", race)).batch(run, 1);
            List<Boolean> results = connections.race(List.<Callable<Boolean>>of(() -> isConfirmed(stale, batch), () -> {
                database.evict(run, true);
                database.claim(east, List.of(shard));
                return !database.load(shard).cells().isEmpty();
            }));

            boolean wasRead = results.get(1);
            assertThat(wasRead || !results.get(0))
                    .as("what was confirmed has been read")
                    .isTrue();
            assertThat(isConfirmed(stale, batch)).isFalse();
            assertThat(database.load(shard).cells()).hasSize(wasRead ? 1 : 0);
        }
    }

    @Test
    void aTakeoverBreaksOffAPausedOwnersTransaction() throws Exception {
        Pause pause = new Pause();
        Postgres paused = connections.open();
        Batch batch = handover(pause);
        Future<Boolean> commit = connections.inAThread(() -> paused.commit(batch));
        pause.reached.join();
        expire(west);

        // With no patience for locks, it fails if it has to wait for the database to tire of the paused one.
        try (Postgres taker = new Postgres(DatabaseUrl.parse(url), 3)) {
            taker.evict(west, true);
            taker.claim(east, List.of(WEST));
            assertThat(taker.commit(new Rows()
                            .under(WEST, 2)
                            .group(WEST, entry("new", 1))
                            .batch(east, 1)))
                    .isTrue();
        }

        pause.end();
        assertThatThrownBy(commit::get).hasCauseInstanceOf(DatabaseException.class);
        assertThat(paused.commit(batch)).isFalse();
        assertThat(database.load(WEST).entries()).singleElement().matches(group -> group.hasSameBytes(entry("new", 1)));
        assertThat(database.mail(east)).isEmpty();
    }

    @Test
    void aPausedTransactionKeepsNoOtherServerWaiting() throws Exception {
        database.commit(new Rows().part("mesh", "bytes").batch(east, 1));
        Pause pause = new Pause();
        Postgres paused = connections.open();
        Batch batch =
                new Rows().under(WEST, 1).part("mesh", "bytes").handle(pause).batch(west, 1);
        Future<Boolean> commit = connections.inAThread(() -> paused.commit(batch));
        pause.reached.join();

        assertThat(database.renew(west, IDLE)).isTrue();
        database.claim(east, List.of(WEST, new CellKey(5, 5)));
        assertThat(database.commit(new Rows()
                        .under(EAST, 1)
                        .part("mesh", "bytes")
                        .send(cargo(WEST, entry("cart", 1)))
                        .batch(east, 2)))
                .isTrue();

        // Had any of them waited, the database would have ended the paused transaction first.
        pause.end();
        assertThat(commit.get()).isTrue();
    }

    @Test
    void aBatchThatIsSentAgainWhileItIsUnderWayIsStoredOnce() throws Exception {
        Pause pause = new Pause();
        Postgres first = connections.open();
        Future<Boolean> slow = connections.inAThread(() -> first.commit(handover(pause)));
        pause.reached.join();
        Future<Boolean> again = connections.inAThread(() -> database.commit(handover(List.of())));
        connections.awaitOneWaitingForALock();
        pause.end();

        assertThat(List.of(slow.get(), again.get())).containsOnly(true);
        assertThat(database.mail(east)).hasSize(1);
    }

    @Test
    void aBatchThatIsClosedHalfWayStoresNothing() {
        Pause pause = new Pause();
        Postgres closing = connections.open();
        pause.goesOn.complete(closing::close);
        assertThatThrownBy(() -> closing.commit(handover(pause))).isInstanceOf(DatabaseException.class);
        assertThat(roots(database.snapshot().content())).isEmpty();
        assertThat(database.snapshot().mail()).isEmpty();
    }

    @Test
    void aBatchThatRunsOutOfMemoryHalfWayLeavesNothingForTheNextTransaction() {
        Pause pause = new Pause();
        pause.goesOn.complete(() -> {
            throw new OutOfMemoryError();
        });
        assertThatThrownBy(() -> database.commit(handover(pause))).isInstanceOf(OutOfMemoryError.class);
        assertThat(roots(database.load(WEST))).isEmpty();
    }

    @Test
    void aConnectionAndAWatchOutlastACrashOfTheDatabase(TemporaryPostgres postgres) throws Exception {
        Semaphore mail = new Semaphore(0);
        Semaphore shards = new Semaphore(0);
        connections.open().watch(east, mail::release, shards::release);
        database.commit(handover(List.of()));

        postgres.crash();
        assertThatThrownBy(database::members).isInstanceOf(DatabaseException.class);
        postgres.start();
        assertThat(roots(database.load(WEST))).containsExactly(1L);

        mail.drainPermits();
        for (int number = 2; !mail.tryAcquire(50, TimeUnit.MILLISECONDS); number++) {
            database.commit(new Rows().send(tell(EAST, 2, "wake")).batch(west, number));
        }
        database.evict(west, false);
        shards.acquire();
    }

    private Batch handover(List<Long> handled) {
        return new Rows()
                .under(WEST, 1)
                .group(WEST, entry("old", 1))
                .handle(handled)
                .send(cargo(EAST, entry("cart", 2)))
                .batch(west, 1);
    }

    private static boolean claim(Database database, long run, List<CellKey> shards) {
        database.claim(run, shards);
        return true;
    }

    private static boolean isConfirmed(Database database, Batch batch) {
        try {
            return database.commit(batch);
        } catch (DatabaseException brokenOff) {
            return false;
        }
    }
}
