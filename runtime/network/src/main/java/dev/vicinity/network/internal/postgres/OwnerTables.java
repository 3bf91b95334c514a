package dev.vicinity.network.internal.postgres;

import static dev.vicinity.network.internal.postgres.SqlArrays.ints;
import static dev.vicinity.network.internal.postgres.SqlArrays.longs;

import dev.vicinity.internal.space.CellKey;
import dev.vicinity.network.internal.database.Database;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads and writes the servers, their leases and their shards, within a transaction. Locks are taken in that order, and {@link #lockOwners} between. */
final class OwnerTables {
    /** The name of a connection that works for a run, before its number. */
    static final String SESSION_OF_RUN = "vicinity run ";

    /** Any number that other users of the database are unlikely to lock. */
    private static final long OWNERS_LOCK = 0x566963696E697479L;

    private static final int MOST_ORPHANS = 64;
    private static final String EXPIRED = "renewed < clock_timestamp() - interval '" + Database.LEASE_SECONDS + " s'";

    private final Sql sql;

    OwnerTables(Sql sql) {
        this.sql = sql;
    }

    /** Changes of owner take turns, so that their revisions are stored in order and none is missed by a reader. */
    void lockOwners() throws SQLException {
        sql.update("SELECT pg_advisory_xact_lock(?)", OWNERS_LOCK);
    }

    /** Keeps a run from being evicted until the transaction ends. Null if the run is gone, or else its last batch. */
    @Nullable
    Long hold(long run) throws SQLException {
        return sql.first("SELECT batch FROM vicinity.servers WHERE run = ? FOR KEY SHARE", row -> row.getLong(1), run);
    }

    long register(String name, String address, List<CellKey> prefers, Database.Status status) throws SQLException {
        Long run =
                sql.first("""
                INSERT INTO vicinity.servers (name, address, prefers, renewed, players, tick_ms, has_always_relevant, clock)
                VALUES (?, ?, ?, clock_timestamp(), 0, 0, false, ?) ON CONFLICT (name) DO NOTHING RETURNING run""", row -> row.getLong(1), name, address, longs(prefers, CellKey::packed), status.clock());
        tellAll();
        return run == null ? 0 : run;
    }

    boolean renew(long run, Database.Status status) throws SQLException {
        return sql.update(
                        "UPDATE vicinity.servers SET renewed = clock_timestamp(), players = ?, tick_ms = ?, has_always_relevant = ?, clock = ? WHERE run = ?",
                        status.players(),
                        status.tickMs(),
                        status.hasAlwaysRelevant(),
                        status.clock(),
                        run)
                == 1;
    }

    void evict(long run, boolean onlyIfExpired) throws SQLException {
        String condition = "run = ?" + (onlyIfExpired ? " AND " + EXPIRED : "");
        if (onlyIfExpired) {
            // Those of every expired run, since one that gives a shard away holds a lock on the taker.
            sql.update(
                    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE xact_start IS NOT NULL AND pid <> pg_backend_pid()"
                            + " AND datname = current_database() AND usename = current_user"
                            + " AND application_name IN (SELECT ? || run FROM vicinity.servers WHERE " + EXPIRED + ")",
                    SESSION_OF_RUN);
        }
        Double clock = sql.first(
                "DELETE FROM vicinity.servers WHERE " + condition + " RETURNING clock", row -> row.getDouble(1), run);
        if (clock != null) {
            lockOwners();
            sql.update(
                    "UPDATE vicinity.shards SET owner = NULL, revision = nextval('vicinity.revisions') WHERE owner = ?",
                    run);
            sql.update("UPDATE vicinity.world SET clock = greatest(clock, ?)", clock);
            sql.update("DELETE FROM vicinity.announcements WHERE run = ?", run);
            sql.update("DELETE FROM vicinity.avatars WHERE avatar IS NULL AND joining = ?", run);
            tellAll();
        }
    }

    List<Database.Member> members() throws SQLException {
        return sql.query(
                "SELECT run, name, address, prefers, players, tick_ms, has_always_relevant, clock + least(extract(epoch FROM clock_timestamp() - renewed), 1), "
                        + EXPIRED + " FROM vicinity.servers ORDER BY run",
                row -> new Database.Member(
                        row.getLong(1),
                        row.getString(2),
                        row.getString(3),
                        Arrays.stream((Long[]) row.getArray(4).getArray())
                                .map(CellKey::unpack)
                                .toList(),
                        new Database.Status(row.getInt(5), row.getDouble(6), row.getBoolean(7), row.getDouble(8)),
                        row.getBoolean(9)));
    }

    List<Database.Shard> shardsSince(long revision) throws SQLException {
        return sql.query(
                "SELECT x, z, owner, fence, revision FROM vicinity.shards WHERE revision > ? ORDER BY revision",
                row -> new Database.Shard(key(row), row.getLong(3), row.getLong(4), row.getLong(5)),
                revision);
    }

    List<CellKey> orphans() throws SQLException {
        return sql.query("""
                SELECT x, z FROM vicinity.shards WHERE owner IS NULL
                UNION SELECT shard_x, shard_z FROM vicinity.mail
                WHERE shard_x IS NOT NULL AND NOT EXISTS (SELECT FROM vicinity.shards WHERE (x, z) = (shard_x, shard_z))
                ORDER BY 1, 2 LIMIT\s""" + MOST_ORPHANS, OwnerTables::key);
    }

    /** Lists new shards as having no owner. A conflict alone would wait for the batch that a listed one's owner has under way. */
    void list(Collection<CellKey> shards) throws SQLException {
        sql.update(
                "INSERT INTO vicinity.shards (x, z) SELECT * FROM unnest(?::int[], ?::int[]) AS given (at_x, at_z)"
                        + " WHERE NOT EXISTS (SELECT FROM vicinity.shards WHERE (x, z) = (at_x, at_z)) ON CONFLICT DO NOTHING",
                ints(shards, CellKey::x),
                ints(shards, CellKey::z));
    }

    void claim(long run, Collection<CellKey> shards) throws SQLException {
        if (hold(run) == null) {
            return;
        }
        lockOwners();
        list(shards);
        int taken = sql.update("""
                UPDATE vicinity.shards SET owner = ?, fence = fence + 1, revision = nextval('vicinity.revisions')
                WHERE owner IS NULL AND (x, z) IN (SELECT * FROM unnest(?::int[], ?::int[]))""", run, ints(shards, CellKey::x), ints(shards, CellKey::z));
        if (taken > 0) {
            tellAll();
        }
    }

    /** Notes a write to some shards. Returns false unless the run has each under that fence. */
    boolean write(long run, Map<CellKey, Long> fences) throws SQLException {
        List<Map.Entry<CellKey, Long>> rows = List.copyOf(fences.entrySet());
        return rows.size()
                == sql.update(
                        "UPDATE vicinity.shards SET writes = writes + 1 WHERE owner = ? AND (x, z, fence) IN (SELECT * FROM unnest(?::int[], ?::int[], ?::bigint[]))",
                        run,
                        ints(rows, row -> row.getKey().x()),
                        ints(rows, row -> row.getKey().z()),
                        longs(rows, Map.Entry::getValue));
    }

    void give(Map<CellKey, Long> gives) throws SQLException {
        if (gives.isEmpty()) {
            return;
        }
        List<Long> living = sql.query(
                "SELECT run FROM vicinity.servers WHERE run = ANY (?) FOR KEY SHARE",
                row -> row.getLong(1),
                longs(gives.values(), run -> run));
        List<Map.Entry<CellKey, Long>> rows = List.copyOf(gives.entrySet());
        lockOwners();
        sql.update(
                """
                UPDATE vicinity.shards SET owner = nullif(taker, 0), fence = fence + 1, revision = nextval('vicinity.revisions')
                FROM unnest(?::int[], ?::int[], ?::bigint[]) AS given (at_x, at_z, taker) WHERE (x, z) = (at_x, at_z)""",
                ints(rows, row -> row.getKey().x()),
                ints(rows, row -> row.getKey().z()),
                longs(rows, row -> living.contains(row.getValue()) ? row.getValue() : 0));
        tellAll();
    }

    /** Returns false if an earlier try of the batch has been stored meanwhile. */
    boolean number(long run, long batch) throws SQLException {
        return sql.update("UPDATE vicinity.servers SET batch = ? WHERE run = ? AND batch < ?", batch, run, batch) == 1;
    }

    Map<CellKey, Long> writes(Collection<CellKey> shards) throws SQLException {
        return sql
                .query(
                        "SELECT x, z, writes FROM vicinity.shards WHERE (x, z) IN (SELECT * FROM unnest(?::int[], ?::int[]))",
                        row -> Map.entry(key(row), row.getLong(3)),
                        ints(shards, CellKey::x),
                        ints(shards, CellKey::z))
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    private void tellAll() throws SQLException {
        sql.update("SELECT pg_notify(?, '')", MailTable.SHARDS_CHANNEL);
    }

    private static CellKey key(ResultSet row) throws SQLException {
        return new CellKey(row.getInt(1), row.getInt(2));
    }
}
