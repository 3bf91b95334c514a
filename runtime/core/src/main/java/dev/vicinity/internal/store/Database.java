package dev.vicinity.internal.store;

import dev.vicinity.internal.space.CellKey;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;

/** The SQL of the working file. A log is a run of chunks, so that appending never rewrites a cell. */
final class Database {
    interface Work {
        void run() throws SQLException;
    }

    /** Nothing outlives the run, so nothing is synced; the journal in memory still rolls back a failed write. */
    private static final List<String> SET_UP = List.of(
            "PRAGMA journal_mode = MEMORY",
            "PRAGMA synchronous = OFF",
            "PRAGMA locking_mode = EXCLUSIVE",
            "PRAGMA cache_size = -16384",
            "CREATE TABLE chunks (number INTEGER PRIMARY KEY, shelf INTEGER, cell INTEGER, data BLOB)",
            "CREATE INDEX chunks_by_cell ON chunks (shelf, cell)",
            "CREATE TABLE ids (shelf INTEGER, block INTEGER, cells BLOB, PRIMARY KEY (shelf, block))");

    private static final String INSERT_CHUNK = "INSERT INTO chunks (shelf, cell, data) VALUES (?, ?, ?)";
    private static final String INSERT_IDS = "INSERT OR REPLACE INTO ids VALUES (?, ?, ?)";
    private static final int MOST_BLOCKS_HELD = 4096;

    private final WorkingFile file;
    private final Connection connection;
    private final Map<String, PreparedStatement> statements = new HashMap<>();

    /** Whether a transaction may be open. It outlasts a write if even the rollback ran out of memory. */
    private boolean unfinished;

    private Database(WorkingFile file) throws SQLException {
        this.file = file;
        connection = Sqlite.openWorking(file, new SQLiteConfig());
    }

    /** A new database in a folder: empty, or a copy of another. */
    static Database create(Path directory, @Nullable Database original) throws SQLException, IOException {
        WorkingFile file = WorkingFile.create(directory, true);
        Database created = null;
        try {
            created = new Database(file);
            for (String sql : SET_UP) {
                created.run(sql);
            }
            if (original != null) {
                created.copyFrom(original);
            }
            return created;
        } catch (SQLException | RuntimeException | Error e) {
            if (created != null) {
                created.discard();
            }
            file.delete();
            throw e;
        }
    }

    byte[] read(Address address) throws SQLException {
        String sql = "SELECT data FROM chunks WHERE shelf = ? AND cell = ? ORDER BY number";
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        try (ResultSet rows =
                statement(sql, address.shelf(), address.key().packed()).executeQuery()) {
            while (rows.next()) {
                log.writeBytes(rows.getBytes(1));
            }
        } catch (SQLException e) {
            throw afterFault(e);
        }
        return log.toByteArray();
    }

    CellKey indexed(int shelf, long id) throws SQLException {
        try {
            return CellKey.unpack(cells(IdBlock.of(shelf, id)).getLong(IdBlock.offset(id)));
        } catch (SQLException e) {
            throw afterFault(e);
        }
    }

    void write(Batch batch) throws SQLException {
        inTransaction(() -> apply(batch));
    }

    void inTransaction(Work work) throws SQLException {
        try {
            if (unfinished) {
                rollBack();
            }
            unfinished = true;
            connection.setAutoCommit(false);
            work.run();
            connection.commit();
            connection.setAutoCommit(true);
            unfinished = false;
        } catch (SQLException e) {
            throw afterFault(e);
        } finally {
            if (unfinished) {
                rollBack();
            }
        }
    }

    void discard() {
        try {
            connection.close();
        } catch (SQLException e) {
            // Its content is being thrown away, so there is nothing to save.
        }
        file.delete();
    }

    private void rollBack() {
        try {
            try {
                connection.rollback();
            } catch (SQLException rolledBackAlready) {
                // After a full disk SQLite has ended the transaction itself.
            }
            connection.setAutoCommit(true);
        } catch (SQLException noTransactionToEnd) {
            // The driver is in autocommit all the same.
        }
        unfinished = false;
    }

    /** Row by row, since SQLite's own ways to copy would open one of the files again, and so unlock it. */
    private void copyFrom(Database original) throws SQLException {
        inTransaction(() -> {
            copyRows(original, "SELECT shelf, cell, data FROM chunks ORDER BY number", INSERT_CHUNK);
            copyRows(original, "SELECT shelf, block, cells FROM ids", INSERT_IDS);
        });
    }

    private void copyRows(Database original, String select, String insert) throws SQLException {
        try (Statement query = original.connection.createStatement();
                ResultSet rows = query.executeQuery(select)) {
            while (rows.next()) {
                statement(insert, rows.getLong(1), rows.getLong(2), rows.getBytes(3))
                        .executeUpdate();
            }
        }
    }

    void apply(Batch batch) throws SQLException {
        for (Map.Entry<Address, Batch.Change> each : batch.changes.entrySet()) {
            int shelf = each.getKey().shelf();
            long cell = each.getKey().key().packed();
            if (each.getValue().erase) {
                statement("DELETE FROM chunks WHERE shelf = ? AND cell = ?", shelf, cell)
                        .executeUpdate();
            }
            if (each.getValue().tail.size() > 0) {
                statement(INSERT_CHUNK, shelf, cell, each.getValue().tail.toArray())
                        .executeUpdate();
            }
        }
        index(batch);
        for (int shelf : batch.droppedShelves.toIntArray()) {
            statement("DELETE FROM chunks WHERE shelf = ?", shelf).executeUpdate();
            statement("DELETE FROM ids WHERE shelf = ?", shelf).executeUpdate();
        }
    }

    private void index(Batch batch) throws SQLException {
        Map<IdBlock, ByteBuffer> blocks = new LinkedHashMap<>();
        batch.visitIndex((id, address, forget) -> {
            if (!forget) {
                IdBlock block = IdBlock.of(address.shelf(), id);
                ByteBuffer cells = blocks.get(block);
                if (cells == null) {
                    // Scattered ids would otherwise hold a kilobyte each.
                    if (blocks.size() == MOST_BLOCKS_HELD) {
                        writeAndClear(blocks);
                    }
                    cells = cells(block);
                    blocks.put(block, cells);
                }
                cells.putLong(IdBlock.offset(id), address.key().packed());
            }
        });
        writeAndClear(blocks);
    }

    private void writeAndClear(Map<IdBlock, ByteBuffer> blocks) throws SQLException {
        for (Map.Entry<IdBlock, ByteBuffer> each : blocks.entrySet()) {
            statement(
                            INSERT_IDS,
                            each.getKey().shelf(),
                            each.getKey().number(),
                            each.getValue().array())
                    .executeUpdate();
        }
        blocks.clear();
    }

    private ByteBuffer cells(IdBlock block) throws SQLException {
        try (ResultSet row = statement(
                        "SELECT cells FROM ids WHERE shelf = ? AND block = ?", block.shelf(), block.number())
                .executeQuery()) {
            return row.next() ? ByteBuffer.wrap(row.getBytes(1)) : IdBlock.blank();
        }
    }

    /** The driver finalises a statement that failed, so none is trusted after a fault. */
    private SQLException afterFault(SQLException fault) {
        for (PreparedStatement statement : statements.values()) {
            try {
                statement.close();
            } catch (SQLException e) {
                fault.addSuppressed(e);
            }
        }
        statements.clear();
        return fault;
    }

    private void run(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    private PreparedStatement statement(String sql, Object... values) throws SQLException {
        PreparedStatement statement = statements.get(sql);
        if (statement == null) {
            statement = connection.prepareStatement(sql);
            statements.put(sql, statement);
        }
        for (int i = 0; i < values.length; i++) {
            statement.setObject(i + 1, values[i]);
        }
        return statement;
    }
}
