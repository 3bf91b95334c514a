package dev.vicinity.network.internal.postgres;

import static dev.vicinity.network.internal.postgres.SqlArrays.array;
import static dev.vicinity.network.internal.postgres.SqlArrays.bytes;
import static dev.vicinity.network.internal.postgres.SqlArrays.ints;
import static dev.vicinity.network.internal.postgres.SqlArrays.longs;
import static dev.vicinity.network.internal.postgres.SqlArrays.texts;

import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.text.Blob;
import dev.vicinity.network.internal.database.Mail;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads and writes the mail, within a transaction. */
final class MailTable {
    /** The channel of each run's mail, before its number, and that on which all hear of shards. */
    static final String MAIL_CHANNEL = "vicinity_mail_";

    static final String SHARDS_CHANNEL = "vicinity_shards";

    private static final int MOST_READ = 2000;

    /** A tell is dropped if no shard has had its entity for so long. */
    private static final String LOST_AFTER = "10 minutes";

    private static final String COLUMNS =
            "SELECT id, shard_x, shard_z, entity, members, sender, payload FROM vicinity.mail ";

    private final Sql sql;
    private final RecordReader reader = new RecordReader();

    MailTable(Sql sql) {
        this.sql = sql;
    }

    void post(List<Mail> all) throws SQLException {
        // What has crossed goes first, so that a tell to it finds it.
        for (boolean tells : new boolean[] {false, true}) {
            List<Mail> mail =
                    all.stream().filter(each -> each.isTell() == tells).toList();
            if (!mail.isEmpty()) {
                wake(sql.query(
                        """
                        INSERT INTO vicinity.mail (shard_x, shard_z, entity, members, keys, sender, payload)
                        SELECT coalesce(found.x, given.x::int), coalesce(found.z, given.z::int), entity, members::bigint[], keys::bigint[], sender, payload
                        FROM unnest(?::text[], ?::text[], ?::bigint[], ?::text[], ?::text[], ?::text[], ?::bytea[]) WITH ORDINALITY
                          AS given (x, z, entity, members, keys, sender, payload, place)
                        LEFT JOIN LATERAL (SELECT * FROM vicinity.locate(entity) WHERE members IS NULL) found ON true
                        ORDER BY place
                        RETURNING shard_x, shard_z""",
                        MailTable::shard,
                        texts(
                                mail,
                                each -> each.shard() == null
                                        ? null
                                        : Integer.toString(each.shard().x())),
                        texts(
                                mail,
                                each -> each.shard() == null
                                        ? null
                                        : Integer.toString(each.shard().z())),
                        longs(mail, Mail::entity),
                        texts(mail, each -> array(each.members().stream().mapToLong(id -> id))),
                        texts(
                                mail,
                                each -> tells
                                        ? null
                                        : SqlArrays.keys(each.cargo().entries(), reader)),
                        texts(mail, Mail::sender),
                        bytes(mail, each -> each.payload().bytes())));
            }
        }
    }

    void delete(List<Long> ids) throws SQLException {
        if (!ids.isEmpty()) {
            sql.update("DELETE FROM vicinity.mail WHERE id = ANY (?)", longs(ids, id -> id));
        }
    }

    void forward(List<Mail> tells) throws SQLException {
        for (Mail tell : tells) {
            CellKey known = locate(tell.entity());
            CellKey shard = known != null ? known : tell.shard();
            sql.update(
                    "UPDATE vicinity.mail SET shard_x = ?, shard_z = ?, posted = now() WHERE id = ?",
                    shard == null ? null : shard.x(),
                    shard == null ? null : shard.z(),
                    tell.id());
            wake(List.of(Optional.ofNullable(shard)));
        }
    }

    /** Finds shards for the tells that have none, and drops the old ones. */
    void readdress() throws SQLException {
        sql.update("DELETE FROM vicinity.mail WHERE shard_x IS NULL AND posted < now() - ?::interval", LOST_AFTER);
        wake(sql.query("""
                UPDATE vicinity.mail SET (shard_x, shard_z) = (SELECT * FROM vicinity.locate(entity))
                WHERE shard_x IS NULL AND EXISTS (SELECT FROM vicinity.locate(entity))
                RETURNING shard_x, shard_z""", MailTable::shard));
    }

    @Nullable
    CellKey locate(long entity) throws SQLException {
        return sql.first("SELECT * FROM vicinity.locate(?)", row -> new CellKey(row.getInt(1), row.getInt(2)), entity);
    }

    List<Mail> forRun(long run) throws SQLException {
        return sql.query(
                COLUMNS
                        + "WHERE (shard_x, shard_z) IN (SELECT x, z FROM vicinity.shards WHERE owner = ?) ORDER BY id LIMIT "
                        + MOST_READ,
                MailTable::read,
                run);
    }

    List<Mail> all() throws SQLException {
        return sql.query(COLUMNS + "ORDER BY id", MailTable::read);
    }

    private void wake(List<Optional<CellKey>> addressed) throws SQLException {
        List<CellKey> shards =
                addressed.stream().flatMap(Optional::stream).distinct().toList();
        if (!shards.isEmpty()) {
            sql.update(
                    "SELECT pg_notify(coalesce(? || owner, ?), '') FROM unnest(?::int[], ?::int[]) AS given (x, z) LEFT JOIN vicinity.shards USING (x, z)",
                    MAIL_CHANNEL,
                    SHARDS_CHANNEL,
                    ints(shards, CellKey::x),
                    ints(shards, CellKey::z));
        }
    }

    private static Optional<CellKey> shard(ResultSet row) throws SQLException {
        return row.getObject("shard_x") == null
                ? Optional.empty()
                : Optional.of(new CellKey(row.getInt("shard_x"), row.getInt("shard_z")));
    }

    private static Mail read(ResultSet row) throws SQLException {
        java.sql.Array members = row.getArray("members");
        return new Mail(
                row.getLong("id"),
                shard(row).orElse(null),
                row.getLong("entity"),
                members == null ? List.of() : List.of((Long[]) members.getArray()),
                row.getString("sender"),
                new Blob(row.getBytes("payload")));
    }
}
