package dev.vicinity.network.internal.postgres;

import static dev.vicinity.network.internal.postgres.SqlArrays.bytes;
import static dev.vicinity.network.internal.postgres.SqlArrays.longs;
import static dev.vicinity.network.internal.postgres.SqlArrays.text;
import static dev.vicinity.network.internal.postgres.SqlArrays.utf8;
import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.stream.agenda.Whereabouts;
import dev.vicinity.internal.stream.overlay.CellAddress;
import dev.vicinity.internal.text.Blob;
import dev.vicinity.network.internal.database.Batch;
import dev.vicinity.network.internal.database.Content;
import dev.vicinity.network.internal.database.Database;
import dev.vicinity.network.internal.database.Mail;
import dev.vicinity.network.internal.wire.Codec;
import dev.vicinity.network.internal.wire.ToClient;
import dev.vicinity.option.LayerState;
import java.sql.SQLException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The shared database in the schema {@code vicinity} of a PostgreSQL database. */
public final class Postgres implements Database {
    private static final String CONTENT_TABLES =
            "vicinity.world, vicinity.servers, vicinity.shards, vicinity.groups, vicinity.generated, vicinity.trees, vicinity.mail, vicinity.announcements, vicinity.avatars, vicinity.origins, vicinity.parts, vicinity.layers";

    private final DatabaseUrl url;
    private final Sql sql;
    private final Schema schema;
    private final OwnerTables owners;
    private final ContentTables content;
    private final MailTable mail;
    private volatile @Nullable Notifications notifications;

    /** It connects at its first use. A statement fails after {@code patienceSeconds} with no answer. */
    public Postgres(DatabaseUrl url, int patienceSeconds) {
        this.url = url;
        sql = new Sql(url, patienceSeconds);
        owners = new OwnerTables(sql);
        schema = new Schema(sql, owners, url);
        content = new ContentTables(sql);
        mail = new MailTable(sql);
    }

    @Override
    public long takeIds() {
        return sql.transaction(() -> {
            schema.make();
            return IDS_IN_A_BLOCK
                    * requireNonNull(sql.first("SELECT nextval('vicinity.id_blocks')", row -> row.getLong(1)));
        });
    }

    @Override
    public @Nullable World world() {
        return sql.transaction(() -> Optional.ofNullable(schema.isThere() ? readWorld() : null))
                .orElse(null);
    }

    @Override
    public boolean found(Snapshot first, boolean replaces) {
        return sql.transaction(() -> {
            schema.make();
            sql.allowLongPauses();
            if (replaces) {
                // The first look spares running servers the lock.
                if (isAnyRunning()) {
                    return false;
                }
                sql.script("LOCK TABLE vicinity.servers");
                if (isAnyRunning()) {
                    return false;
                }
                sql.script("TRUNCATE " + CONTENT_TABLES);
            }
            World world = first.world();
            if (sql.update(
                            "INSERT INTO vicinity.world VALUES (true, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
                            world.contentHash(),
                            world.shardSize(),
                            Codec.toBlob(world.shape()).bytes(),
                            world.secret().bytes(),
                            world.clock())
                    == 0) {
                return false;
            }
            content.write(first.content(), List.of());
            mail.post(first.mail());
            addOrigins(first.origins());
            // A server that founds the world has its block already, and others may be taking theirs.
            long block = first.nextId() / IDS_IN_A_BLOCK;
            sql.update(
                    "SELECT setval('vicinity.id_blocks', ?) FROM vicinity.id_blocks WHERE last_value - (NOT is_called)::int < ?",
                    block,
                    block);
            owners.list(first.content().shards());
            return true;
        });
    }

    @Override
    public Map<String, Long> introduce(Map<String, Mail> trees) {
        return sql.transaction(() -> {
            Map<String, Long> roots = new HashMap<>();
            trees.forEach((origin, tree) -> roots.put(origin, tree.entity()));
            Set<String> fresh = addOrigins(roots);
            mail.post(trees.keySet().stream()
                    .filter(fresh::contains)
                    .map(trees::get)
                    .toList());
            roots.replaceAll((origin, unused) -> 0L);
            readOrigins().forEach(roots::replace);
            return roots;
        });
    }

    @Override
    public @Nullable Snapshot snapshot() {
        return sql.transaction(() -> {
                    sql.script("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ");
                    sql.allowLongPauses();
                    World world = schema.isThere() ? readWorld() : null;
                    return world == null
                            ? Optional.<Snapshot>empty()
                            : Optional.of(new Snapshot(
                                    world,
                                    content.all(),
                                    mail.all(),
                                    readOrigins(),
                                    IDS_IN_A_BLOCK
                                            * requireNonNull(sql.first(
                                                    "SELECT last_value + 1 FROM vicinity.id_blocks",
                                                    row -> row.getLong(1)))));
                })
                .orElse(null);
    }

    @Override
    public long register(String name, String address, List<CellKey> prefers, Status status) {
        long run = sql.transaction(() -> owners.register(name, address, prefers, status));
        actFor(run);
        return run;
    }

    @Override
    public boolean renew(long run, Status status) {
        actFor(run);
        return sql.transaction(() -> owners.renew(run, status));
    }

    @Override
    public void evict(long run, boolean onlyIfExpired) {
        run(() -> owners.evict(run, onlyIfExpired));
    }

    @Override
    public List<Member> members() {
        return sql.transaction(owners::members);
    }

    @Override
    public List<Shard> shardsSince(long revision) {
        return sql.transaction(() -> owners.shardsSince(revision));
    }

    @Override
    public List<CellKey> orphans() {
        return sql.transaction(() -> {
            mail.readdress();
            return owners.orphans();
        });
    }

    @Override
    public void claim(long run, Collection<CellKey> shards) {
        actFor(run);
        run(() -> owners.claim(run, shards));
    }

    @Override
    public boolean commit(Batch batch) {
        actFor(batch.run());
        return sql.transaction(() -> {
            Long last = owners.hold(batch.run());
            if (last == null || last >= batch.number()) {
                return last != null;
            }
            if (!owners.write(batch.run(), batch.fences())) {
                // An earlier try may have given a shard away while this one waited for it.
                sql.rollBack();
                return Objects.requireNonNullElse(owners.hold(batch.run()), -1L) >= batch.number();
            }
            content.write(batch.content(), batch.goneTrees());
            mail.delete(batch.handled());
            mail.post(batch.sent());
            mail.forward(batch.forwarded());
            owners.give(batch.gives());
            if (!owners.number(batch.run(), batch.number())) {
                sql.rollBack();
            }
            return true;
        });
    }

    @Override
    public Content load(CellKey shard) {
        return sql.transaction(() -> content.ofShard(shard));
    }

    @Override
    public Content peek(Collection<CellAddress> cells, Collection<CellKey> shards, List<String> words) {
        return sql.transaction(() -> content.peek(cells, shards, words));
    }

    @Override
    public Map<CellKey, Long> writes(Collection<CellKey> shards) {
        return sql.transaction(() -> owners.writes(shards));
    }

    @Override
    public List<Mail> mail(long run) {
        actFor(run);
        return sql.transaction(() -> mail.forRun(run));
    }

    @Override
    public Map<String, LayerState> states() {
        return sql.transaction(content::states);
    }

    @Override
    public Map<String, Blob> parts() {
        return sql.transaction(content::parts);
    }

    @Override
    public @Nullable CellKey locate(long entity) {
        return sql.transaction(() -> Optional.ofNullable(mail.locate(entity))).orElse(null);
    }

    /** One statement reads all three tables, so that what is being handed over is in one of them. */
    @Override
    public List<Long> holdersOf(String key) {
        long[] wanted = {key.hashCode()};
        List<List<LogEntry>> rows = sql.transaction(() -> sql.query(
                """
                SELECT entry, false FROM vicinity.groups WHERE keys @> ?
                UNION ALL SELECT entry, false FROM vicinity.trees WHERE keys @> ?
                UNION ALL SELECT payload, true FROM vicinity.mail WHERE keys @> ?""",
                row -> row.getBoolean(2)
                        ? Codec.fromBlob(new Blob(row.getBytes(1)), Mail.Cargo.class)
                                .entries()
                        : List.of(Codec.entry(row.getBytes(1))),
                wanted,
                wanted,
                wanted));
        return Content.holdersOf(key, rows.stream().flatMap(List::stream));
    }

    @Override
    public Whereabouts findAvatar(long run, String player) {
        actFor(run);
        return sql.transaction(() -> {
            Whereabouts listed = requireNonNull(
                    sql.first("""
                    INSERT INTO vicinity.avatars (player) VALUES (?) ON CONFLICT (player) DO UPDATE SET player = excluded.player
                    RETURNING avatar, (SELECT run FROM vicinity.servers WHERE run = joining)""", row -> new Whereabouts(row.getLong(1), null, row.getLong(2)), player));
            CellKey shard = listed.avatar() == 0 ? null : mail.locate(listed.avatar());
            if (shard != null || (listed.joining() != 0 && listed.joining() != run)) {
                return new Whereabouts(listed.avatar(), shard, listed.joining());
            }
            sql.update("UPDATE vicinity.avatars SET avatar = NULL, joining = ? WHERE player = ?", run, player);
            return new Whereabouts(0, null, run);
        });
    }

    @Override
    public void forgetJoin(long run, String player) {
        actFor(run);
        run(() -> sql.update("DELETE FROM vicinity.avatars WHERE player = ? AND joining = ?", player, run));
    }

    @Override
    public void announce(long run, List<Blob> messages) {
        actFor(run);
        run(() -> {
            sql.update(
                    "INSERT INTO vicinity.announcements (run, payload) SELECT run, payload FROM vicinity.servers, unnest(?::bytea[]) WITH ORDINALITY AS given (payload, place) WHERE run <> ? ORDER BY place",
                    bytes(messages, Blob::bytes),
                    run);
            sql.update(
                    "SELECT pg_notify(? || run, '') FROM vicinity.servers WHERE run <> ?", MailTable.MAIL_CHANNEL, run);
        });
    }

    @Override
    public List<Blob> takeAnnouncements(long run) {
        actFor(run);
        return sql.transaction(() -> sql.query(
                "WITH taken AS (DELETE FROM vicinity.announcements WHERE run = ? RETURNING id, payload) SELECT payload FROM taken ORDER BY id",
                row -> new Blob(row.getBytes(1)),
                run));
    }

    @Override
    public void watch(long run, Runnable onMail, Runnable onShards) {
        Optional.ofNullable(notifications).ifPresent(Notifications::close);
        notifications = new Notifications(url, run, onMail, onShards);
    }

    @Override
    public void close() {
        Optional.ofNullable(notifications).ifPresent(Notifications::close);
        sql.close();
    }

    private void actFor(long run) {
        sql.rename(OwnerTables.SESSION_OF_RUN + run);
    }

    private interface Statements {
        void run() throws SQLException;
    }

    private void run(Statements statements) {
        sql.transaction(() -> {
            statements.run();
            return true;
        });
    }

    private boolean isAnyRunning() throws SQLException {
        return owners.members().stream().anyMatch(member -> !member.isExpired());
    }

    /** Returns those that are new. */
    private Set<String> addOrigins(Map<String, Long> roots) throws SQLException {
        return Set.copyOf(sql.query(
                "INSERT INTO vicinity.origins SELECT * FROM unnest(?::bytea[], ?::bigint[]) ORDER BY 1 ON CONFLICT DO NOTHING RETURNING origin",
                row -> text(row.getBytes(1)),
                bytes(roots.entrySet(), each -> utf8(each.getKey())),
                longs(roots.entrySet(), Map.Entry::getValue)));
    }

    private Map<String, Long> readOrigins() throws SQLException {
        return sql.map(
                "SELECT origin, root FROM vicinity.origins", row -> Map.entry(text(row.getBytes(1)), row.getLong(2)));
    }

    private @Nullable World readWorld() throws SQLException {
        return sql.first(
                "SELECT content_hash, shard_size, shape, secret, greatest(clock, (SELECT max(clock) FROM vicinity.servers)) FROM vicinity.world",
                row -> new World(
                        row.getString(1),
                        row.getInt(2),
                        Codec.fromBlob(new Blob(row.getBytes(3)), ToClient.Shape.class),
                        new Blob(row.getBytes(4)),
                        row.getDouble(5)));
    }
}
