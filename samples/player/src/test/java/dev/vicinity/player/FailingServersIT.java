package dev.vicinity.player;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.network.WithPostgres;
import dev.vicinity.testpostgres.TemporaryPostgres;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/**
 * Kills and pauses real servers in the middle of handovers, and restarts their database, while players are connected. {@code -Dshards.rounds}
 * says how often, and {@code -Dshards.seed} chooses the faults.
 */
@Tag("slow")
@ExtendWith(WithPostgres.class)
class FailingServersIT {
    private static final int ROUNDS = Integer.getInteger("shards.rounds", 3);
    private static final int ROUNDS_BETWEEN_AUDITS = 20;
    private static final int MOST_LOOKS = 30;

    /** The first rounds, and one in so many of the rest, last until leases run out. In the others the test ends the lease. */
    private static final int ONE_WHOLE_LEASE_IN = 8;

    private enum Fault {
        KILL,
        PAUSE,
        DATABASE
    }

    /** Of the rounds after one of each. */
    private static final List<Fault> MIX = List.of(Fault.KILL, Fault.PAUSE, Fault.KILL, Fault.PAUSE, Fault.DATABASE);

    private final SplittableRandom random = new SplittableRandom(Long.getLong("shards.seed", 1));
    private TemporaryPostgres postgres;
    private CrossingGame game;

    @Test
    void everyGroupAvatarAndTellIsThereOnceWhateverFails(@TempDir Path folder, TemporaryPostgres database)
            throws Exception {
        postgres = database;
        try (CrossingGame crossings = new CrossingGame(folder, postgres.newDatabase())) {
            game = crossings;
            try {
                playAll();
            } catch (AssertionError e) {
                throw new AssertionError(e.getMessage() + game.describe(), e);
            }
        }
    }

    private void playAll() throws Exception {
        game.start();
        for (int round = 1; round <= ROUNDS; round++) {
            play(round);
            if (round % ROUNDS_BETWEEN_AUDITS == 0 && round < ROUNDS) {
                game.audit();
                game.goOn();
            }
        }
        List<CrossingGame.Runner> atTheEnd = game.audit();
        game.assertOneSaveHas(atTheEnd);
        System.out.println(ROUNDS + " rounds, "
                + atTheEnd.stream().mapToLong(CrossingGame.Runner::sent).sum() + " tells answered once each");
    }

    private void play(int round) throws Exception {
        boolean isFirstOfItsKind = round <= Fault.values().length;
        Fault fault = isFirstOfItsKind ? Fault.values()[round - 1] : MIX.get(random.nextInt(MIX.size()));
        boolean isLong = isFirstOfItsKind || random.nextInt(ONE_WHOLE_LEASE_IN) == 0;
        int victim = random.nextInt(CrossingGame.SERVERS);
        System.out.println(
                "round " + round + ": " + fault + " at server " + victim + (isLong ? ", for a whole lease" : ""));
        game.awaitAllInPlace();
        if (fault == Fault.DATABASE) {
            restartDatabase(victim, isLong);
        } else {
            stopServer(victim, fault, isLong);
        }
        game.awaitAllInPlace();
        awaitNext(victim, "received");
        game.assertEachIsStoredOnce();
    }

    private void stopServer(int victim, Fault fault, boolean isLong) throws Exception {
        Command server = game.servers[victim];
        String run = game.ownerOfShard(victim);
        inAHandover(
                victim,
                isLong && fault == Fault.PAUSE,
                fault == Fault.KILL ? server::kill : () -> server.signal("STOP"));
        game.await(() -> {
            if (!isLong) {
                // A paused server goes on believing in its lease, so that only the fence stops its writes.
                game.query("UPDATE vicinity.servers SET renewed = renewed - interval '1 min' WHERE run IN"
                        + " (SELECT run FROM vicinity.servers WHERE run = " + run + " FOR NO KEY UPDATE SKIP LOCKED)");
            }
            assertThat(game.ownerOfShard(victim)).as("the owner").isNotIn(run, "0");
        });
        game.assertEachIsStoredOnce();
        if (fault == Fault.KILL) {
            game.startServer(victim);
        } else {
            server.signal("CONT");
        }
    }

    /** In a long round the database first stops answering, and each server must go on with its frames but simulate nothing. */
    private void restartDatabase(int victim, boolean isLong) throws Exception {
        if (isLong) {
            for (Command server : game.servers) {
                server.await("");
            }
            game.query("BEGIN; LOCK TABLE vicinity.servers");
            for (Command server : game.servers) {
                server.await("suspended for 10 frames, with 0 updates");
            }
            postgres.crash();
        } else {
            awaitNext(victim, "handedOver");
            (random.nextBoolean() ? (Runnable) postgres::crash : (Runnable) postgres::stop).run();
        }
        postgres.start();
    }

    /** Strikes while a server's transaction is open and has written its groups, or just as it has sent or received something. */
    private void inAHandover(int victim, boolean mustHoldLocks, CrossingGame.Check strike) throws Exception {
        int moment = mustHoldLocks ? 0 : random.nextInt(3);
        if (moment > 0) {
            awaitNext(victim, moment == 1 ? "handedOver" : "received");
            strike.run();
            return;
        }
        String session = "vicinity run " + game.ownerOfShard(victim);
        game.await(() -> {
            // The lock holds up the others too, so a victim that is idle gets nothing until it is let go.
            game.query("ROLLBACK");
            awaitNext(victim, "received");
            game.query("BEGIN; LOCK TABLE vicinity.mail IN SHARE MODE");
            for (int look = 0; look < MOST_LOOKS && !isHeldUp(session); look++) {
                Thread.sleep(20);
            }
            assertThat(isHeldUp(session)).as("a batch is under way").isTrue();
        });
        strike.run();
        game.query("ROLLBACK");
    }

    private boolean isHeldUp(String session) throws SQLException {
        game.query("SELECT pg_stat_clear_snapshot()");
        return !game.query("SELECT pid FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND backend_xid IS NOT NULL"
                        + " AND application_name = '" + session + "'")
                .isEmpty();
    }

    private void awaitNext(int server, String event) throws Exception {
        game.servers[server].await("");
        game.servers[server].await(event);
    }
}
