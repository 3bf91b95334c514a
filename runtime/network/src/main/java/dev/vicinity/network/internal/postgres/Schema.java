package dev.vicinity.network.internal.postgres;

import static java.util.Objects.requireNonNull;

import dev.vicinity.record.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.sql.SQLException;

/** Makes the tables and checks their version, within a transaction. */
final class Schema {
    static final int VERSION = 1;

    private final Sql sql;
    private final OwnerTables owners;
    private final DatabaseUrl url;

    Schema(Sql sql, OwnerTables owners, DatabaseUrl url) {
        this.sql = sql;
        this.owners = owners;
        this.url = url;
    }

    /** Refuses a schema of another version. */
    boolean isThere() throws SQLException {
        if (!has("SELECT FROM pg_tables WHERE schemaname = 'vicinity' AND tablename = 'version'")) {
            return false;
        }
        Integer version = sql.first("SELECT version FROM vicinity.version", row -> row.getInt(1));
        if (version == null || version != VERSION) {
            throw new InputException("the database at " + url + " has version " + version
                    + " of the schema, and this release has version " + VERSION);
        }
        return true;
    }

    /** Servers that start together take turns. */
    void make() throws SQLException {
        if (isThere()) {
            return;
        }
        String encoding = sql.first("SHOW server_encoding", row -> row.getString(1));
        if (!"UTF8".equals(encoding) && !"SQL_ASCII".equals(encoding)) {
            throw new InputException("the database at " + url + " has the encoding " + encoding
                    + ", which cannot hold every player's name: make one with UTF8");
        }
        owners.lockOwners();
        if (isThere()) {
            return;
        }
        // IF NOT EXISTS would need the right to make a schema, even where an administrator has made this one.
        if (!has("SELECT FROM pg_namespace WHERE nspname = 'vicinity'")) {
            sql.script("CREATE SCHEMA vicinity");
        }
        try (InputStream tables = requireNonNull(Schema.class.getResourceAsStream("schema.sql"))) {
            sql.script(SqlArrays.text(tables.readAllBytes()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        sql.update("INSERT INTO vicinity.version VALUES (?)", VERSION);
    }

    private boolean has(String query) throws SQLException {
        return sql.first(query, row -> true) != null;
    }
}
