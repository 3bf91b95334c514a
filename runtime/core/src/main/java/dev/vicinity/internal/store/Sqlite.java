package dev.vicinity.internal.store;

import java.net.URI;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteConnection;
import org.sqlite.SQLiteJDBCLoader;
import org.sqlite.SQLiteLimits;

/** Opens SQLite databases. */
public final class Sqlite {
    /** Far above what our own tables and queries need. They bound the work of parsing a stranger's schema. */
    private static final Map<SQLiteLimits, Integer> UNTRUSTED_LIMITS = Map.of(
            SQLiteLimits.SQLITE_LIMIT_SQL_LENGTH, 10_000,
            SQLiteLimits.SQLITE_LIMIT_COLUMN, 100,
            SQLiteLimits.SQLITE_LIMIT_EXPR_DEPTH, 20,
            SQLiteLimits.SQLITE_LIMIT_COMPOUND_SELECT, 3,
            SQLiteLimits.SQLITE_LIMIT_VDBE_OP, 25_000,
            SQLiteLimits.SQLITE_LIMIT_ATTACHED, 0);

    private static final List<String> UNTRUSTED_PRAGMAS =
            List.of("trusted_schema = OFF", "cell_size_check = ON", "mmap_size = 0");

    private Sqlite() {}

    /** SQLite takes no lock, since releasing one would release the file's own too. */
    public static Connection openWorking(WorkingFile file, SQLiteConfig config) throws SQLException {
        config.setGetGeneratedKeys(false);
        return open(file.path(), "nolock=1", config);
    }

    /** With SQLite's own locks, for a file that several connections use. */
    public static Connection openShared(Path file) throws SQLException {
        SQLiteConfig config = new SQLiteConfig();
        config.setGetGeneratedKeys(false);
        return open(file, "mode=rwc", config);
    }

    /** Reads a file that anybody may have made. SQLite takes no lock, and writes nothing beside it. */
    public static Connection openUntrusted(Path file) throws SQLException {
        SQLiteConfig config = new SQLiteConfig();
        config.setReadOnly(true);
        Connection connection = open(file, "immutable=1", config);
        try (Statement statement = connection.createStatement()) {
            for (Map.Entry<SQLiteLimits, Integer> limit : UNTRUSTED_LIMITS.entrySet()) {
                ((SQLiteConnection) connection).setLimit(limit.getKey(), limit.getValue());
            }
            for (String pragma : UNTRUSTED_PRAGMAS) {
                statement.execute("PRAGMA " + pragma);
            }
            return connection;
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
    }

    /** Java gives the server of a UNC path as the URI's authority, which SQLite refuses, so it goes into the path. */
    static String url(URI file, String options) {
        String server = file.getRawAuthority() == null ? "" : "//" + file.getRawAuthority();
        return "jdbc:sqlite:file://" + server + file.getRawPath() + "?" + options;
    }

    private static Connection open(Path file, String options, SQLiteConfig config) throws SQLException {
        try {
            SQLiteJDBCLoader.initialize();
        } catch (Exception e) {
            String setting = System.getProperty("org.sqlite.tmpdir") == null ? "java.io.tmpdir" : "org.sqlite.tmpdir";
            throw new SQLException(TemporaryFolder.unusable("SQLite", System.getProperty(setting), setting), e);
        }
        return config.createConnection(url(file.toUri(), options));
    }
}
