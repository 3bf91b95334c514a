package dev.vicinity.internal.file;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The tables and indexes of a file, which are the same in every version. */
final class Schema {
    /** No checksum covers an index, and a damaged one hides rows, so those that nothing else vouches for have a twin. */
    static final List<String> STATEMENTS = Stream.concat(
                    Arrays.stream(Section.values())
                            .map(
                                    section -> "CREATE TABLE " + section.table()
                                            + " (layer INTEGER, x INTEGER, z INTEGER, size INTEGER, checksum INTEGER, data BLOB, PRIMARY KEY (layer, x, z))"),
                    Stream.of(
                            "CREATE TABLE ids (first INTEGER, count INTEGER, layer INTEGER, x INTEGER, z INTEGER)",
                            "CREATE INDEX pages_again ON pages (layer, x, z)",
                            "CREATE INDEX ids_by_first ON ids (first, count, layer, x, z)",
                            "CREATE INDEX ids_again ON ids (first, count, layer, x, z)"))
            .toList();

    /** The index of a primary key has no statement. */
    static final String QUERY = "SELECT sql FROM sqlite_schema WHERE sql IS NOT NULL LIMIT " + (STATEMENTS.size() + 1);

    private Schema() {}

    /** Takes the rows of {@link #QUERY}. With any other schema, a plain query could run a stranger's SQL. */
    static boolean matches(ResultSet rows) throws SQLException {
        Set<String> missing = new HashSet<>(STATEMENTS);
        while (rows.next()) {
            if (!missing.remove(rows.getString(1))) {
                return false;
            }
        }
        return missing.isEmpty();
    }
}
