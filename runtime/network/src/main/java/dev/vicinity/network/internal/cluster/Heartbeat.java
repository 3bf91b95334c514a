package dev.vicinity.network.internal.cluster;

import dev.vicinity.internal.callback.Log;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.text.Blob;
import dev.vicinity.network.internal.database.Database;
import dev.vicinity.network.internal.database.DatabaseException;
import dev.vicinity.option.LayerState;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Values;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;

/**
 * Keeps a server's lease by a heartbeat, which also evicts the servers whose leases have run out, claims shards and reads the
 * directory. It is sent from the frame thread, so a server whose game hangs loses its lease.
 */
final class Heartbeat {
    /** Hears on the frame thread. */
    interface Listener {
        void began(long run);

        /** The run has been evicted, and all that it has not stored is void. */
        void evicted();

        /** After the directory has been brought up to date. */
        void beat(List<Database.Shard> changed, Map<String, LayerState> states);

        void failed(String reason);
    }

    private static final double BETWEEN_BEATS = 0.5;

    /** A server stops this many seconds before its lease does. */
    private static final double MARGIN = 1;

    /** A longer gap between two heartbeats is a loss of contact, after which the others get a whole lease to come back too. */
    private static final double LONGEST_GAP = 2;

    private record Question(
            long run,
            Database.Status status,
            Set<CellKey> wanted,
            List<CellKey> lacking,
            long revision,
            boolean mayEvict,
            boolean mayClaim) {}

    /** {@code run} is 0 if there is none: the name is taken, or the run has been evicted. */
    private record Answer(
            long run, List<Database.Member> members, List<Database.Shard> shards, Map<String, LayerState> states) {}

    private final Jobs jobs;
    private final Cluster.Settings settings;
    private final Directory directory;
    private final Listener listener;
    private final DoubleSupplier clock;
    private final Supplier<Database.Status> status;
    private final Set<CellKey> wanted = new LinkedHashSet<>();

    private String address = "";
    private Blob secret = new Blob(new byte[0]);
    private long run;
    private boolean isUnderWay;
    private volatile boolean isPrompted;
    private double sentAt = Double.NEGATIVE_INFINITY;
    private double renewedAt = Double.NEGATIVE_INFINITY;
    private double answeredAt = Double.NEGATIVE_INFINITY;
    private double inContactSince;
    private boolean isAway;

    /** Once the server cannot go on, a further heartbeat would only leave a run behind. */
    private boolean hasGivenUp;

    private boolean isClaiming = true;

    /** Since when another run has had this server's name; infinite if none has. */
    private double nameTakenSince = Double.POSITIVE_INFINITY;

    Heartbeat(
            Jobs jobs,
            Cluster.Settings settings,
            Directory directory,
            Listener listener,
            DoubleSupplier clock,
            Supplier<Database.Status> status) {
        this.jobs = jobs;
        this.settings = settings;
        this.directory = directory;
        this.listener = listener;
        this.clock = clock;
        this.status = status;
    }

    /** 0 while it has none. */
    long run() {
        return run;
    }

    /** Whether no other server can have taken its shards. */
    boolean holds() {
        return run != 0 && clock.getAsDouble() - renewedAt < Database.LEASE_SECONDS - MARGIN;
    }

    boolean isDatabaseAway() {
        return isAway;
    }

    /** Sends the first heartbeat, and waits for it. The secret tells the world that this server has joined from any other. */
    void begin(String ownAddress, Blob secretOfWorld) {
        secret = secretOfWorld;
        address = ownAddress;
        double now = clock.getAsDouble();
        Question question = question(now);
        take(question, beat(jobs.directly(), question), now);
    }

    /** Has a shard claimed if it has no owner. Returns whether that is news. */
    boolean want(CellKey shard) {
        boolean isNew = directory.ownerOf(shard) == 0 && directory.preferring(shard) == 0 && wanted.add(shard);
        if (isNew) {
            prompt();
        }
        return isNew;
    }

    /** Claims a shard if it has no owner, and waits for the answer. */
    void claimNow(CellKey shard) {
        if (directory.ownerOf(shard) == 0) {
            jobs.call(database -> true);
            want(shard);
            double now = clock.getAsDouble();
            Question question = question(now);
            take(question, jobs.call(database -> beat(database, question)), now);
        }
    }

    /** Has the next heartbeat sent at once. Any thread may call it. */
    void prompt() {
        isPrompted = true;
    }

    /** A write has been refused. */
    void noteEvicted() {
        if (run != 0) {
            long ended = run;
            run = 0;
            jobs.dropResults();
            // Should only a fence have been wrong, the run would otherwise keep its name and its shards until its lease
            // ran out.
            isUnderWay = true;
            jobs.submit(
                    database -> {
                        database.evict(ended, false);
                        return true;
                    },
                    done -> isUnderWay = false,
                    failure -> isUnderWay = false);
            prompt();
            listener.evicted();
        }
    }

    void takeAnswer() {
        jobs.takeResults();
    }

    void send() {
        double now = clock.getAsDouble();
        if (!isUnderWay && !hasGivenUp && (now - sentAt >= BETWEEN_BEATS || (isPrompted && !isAway))) {
            isUnderWay = true;
            Question question = question(now);
            jobs.submit(database -> beat(database, question), answer -> take(question, answer, now), this::fail);
        }
    }

    void stopClaiming() {
        isClaiming = false;
    }

    /** Ends the run, and waits for that. */
    void end() {
        long ended = run;
        run = 0;
        jobs.dropResults();
        try {
            jobs.call(database -> {
                database.evict(ended, false);
                return true;
            });
        } catch (DatabaseException leaseRunsOut) {
            // All is stored, and the run has given its shards away.
        }
    }

    private Question question(double now) {
        sentAt = now;
        isPrompted = false;
        wanted.removeIf(shard -> directory.ownerOf(shard) != 0 || directory.preferring(shard) != 0);
        return new Question(
                run,
                status.get(),
                Set.copyOf(wanted),
                settings.shards().stream()
                        .filter(shard -> directory.ownerOf(shard) == 0)
                        .toList(),
                directory.revision(),
                now - answeredAt <= LONGEST_GAP && now - inContactSince >= Database.LEASE_SECONDS,
                isClaiming);
    }

    /** On the connection's thread. */
    private Answer beat(Database database, Question question) {
        long own = question.run == 0
                ? register(database, question.status)
                : database.renew(question.run, question.status) ? question.run : 0;
        List<Database.Member> members = database.members();
        try {
            List<Database.Member> expired = members.stream()
                    .filter(member -> question.mayEvict && member.isExpired() && member.run() != own)
                    .toList();
            expired.forEach(member -> database.evict(member.run(), true));
            members = expired.isEmpty() ? members : database.members();
            if (own != 0 && question.mayClaim) {
                claim(database, own, question, members);
            }
        } catch (DatabaseException triedAgainNextTime) {
            // Another server may hold a lock, and that must not cost this one its lease.
        }
        List<Database.Shard> shards = database.shardsSince(question.revision);
        return new Answer(own, shards.isEmpty() ? members : database.members(), shards, database.states());
    }

    /** A world is replaced only while no lease holds, so a look after each new one is enough. */
    private long register(Database database, Database.Status own) {
        // A server that is started again need not wait to see whether its last run comes back.
        database.members().stream()
                .filter(member -> member.isExpired() && member.name().equals(settings.name()))
                .forEach(member -> database.evict(member.run(), true));
        long begun = database.register(settings.name(), address, settings.shards(), own);
        Database.World world = database.world();
        if (world == null || !world.secret().equals(secret)) {
            database.evict(begun, false);
            throw new InputException(
                    "the database's world has been replaced since this server started: start it again");
        }
        return begun;
    }

    /** A shard that a server was started for is left to that one. Any other with no owner goes to the server with the least to do. */
    private void claim(Database database, long own, Question question, List<Database.Member> members) {
        long idlest = members.stream()
                .filter(member -> !member.isExpired())
                .min(Comparator.comparing(
                                (Database.Member member) -> !member.prefers().isEmpty())
                        .thenComparingInt(member -> member.status().players()))
                .map(Database.Member::run)
                .orElse(own);
        Set<CellKey> shards = new TreeSet<>(question.wanted);
        if (idlest == own) {
            shards.addAll(database.orphans());
        }
        shards.removeIf(shard -> Directory.preferring(shard, members) != 0);
        shards.addAll(question.lacking);
        if (!shards.isEmpty()) {
            database.claim(own, shards);
        }
    }

    private void take(Question question, Answer answer, double sent) {
        isUnderWay = false;
        double now = clock.getAsDouble();
        inContactSince = isAway || now - answeredAt > LONGEST_GAP ? now : inContactSince;
        answeredAt = now;
        if (isAway) {
            isAway = false;
            Log.info("the database is back");
        }
        directory.update(answer.members, answer.shards);
        if (answer.run == 0) {
            noteEvicted();
            if (question.run == 0 && nameTakenSince == Double.POSITIVE_INFINITY) {
                Log.info("waiting for the lease of an earlier server named " + Values.describe(settings.name())
                        + " to run out");
            }
            nameTakenSince = question.run == 0 ? Math.min(nameTakenSince, now) : nameTakenSince;
            if (now - Math.max(nameTakenSince, inContactSince) > 2 * Database.LEASE_SECONDS) {
                giveUp("another server named " + Values.describe(settings.name()) + " is running");
            }
            return;
        }
        renewedAt = sent;
        nameTakenSince = Double.POSITIVE_INFINITY;
        if (run == 0) {
            run = answer.run;
            listener.began(run);
        }
        listener.beat(answer.shards, answer.states);
    }

    private void giveUp(String reason) {
        hasGivenUp = true;
        listener.failed(reason);
    }

    private void fail(RuntimeException cause) {
        isUnderWay = false;
        if (cause instanceof InputException) {
            giveUp(String.valueOf(cause.getMessage()));
        } else if (!isAway) {
            isAway = true;
            Log.warn("changes are kept in memory until the database is back: " + cause.getMessage());
        }
    }
}
