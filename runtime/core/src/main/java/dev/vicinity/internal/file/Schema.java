package dev.vicinity.internal.file;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The tables and indexes of a file. New kinds of content are {@linkplain Section sections}, and leave these as they are. */
final class Schema {
    private static final String PLACE_AND_BLOCK =
            "layer INTEGER, x INTEGER, z INTEGER, size INTEGER, checksum INTEGER, data BLOB";

    /** No checksum covers an index, and a damaged one hides rows, so those that nothing else vouches for have a twin. */
    private static final List<String> OF_CELLS = List.of(
            create(BlockTable.PAGES),
            create(BlockTable.CELLS),
            create(BlockTable.PROXIES),
            "CREATE INDEX pages_again ON pages (layer, x, z)");

    private static final List<String> OF_SECTIONS = List.of(
            "CREATE TABLE sections (name TEXT, " + PLACE_AND_BLOCK + ", PRIMARY KEY (name, layer, x, z))",
            "CREATE INDEX sections_again ON sections (name, layer, x, z)");

    private static final List<String> OF_IDS = List.of(
            "CREATE TABLE ids (first INTEGER, count INTEGER, layer INTEGER, x INTEGER, z INTEGER)",
            "CREATE INDEX ids_by_first ON ids (first, count, layer, x, z)",
            "CREATE INDEX ids_again ON ids (first, count, layer, x, z)");

    /** The index of a primary key has no statement. No schema has as many as the limit. */
    static final String QUERY = "SELECT sql FROM sqlite_schema WHERE sql IS NOT NULL LIMIT 16";

    private Schema() {}

    static List<String> statements(FileKind kind, int version) {
        boolean isOld = version < FileKind.FIRST_WITH_SECTIONS;
        return Stream.of(
                        OF_CELLS,
                        isOld ? List.of(create(BlockTable.EXTRAS)) : OF_SECTIONS,
                        isOld || kind == FileKind.WORLD ? OF_IDS : List.<String>of())
                .flatMap(List::stream)
                .toList();
    }

    /** Takes the rows of {@link #QUERY}. With any other schema, a plain query could run a stranger's SQL. */
    static boolean matches(ResultSet rows, FileKind kind, int version) throws SQLException {
        Set<String> missing = new HashSet<>(statements(kind, version));
        while (rows.next()) {
            if (!missing.remove(rows.getString(1))) {
                return false;
            }
        }
        return missing.isEmpty();
    }

    private static String create(BlockTable blocks) {
        return "CREATE TABLE " + blocks.table + " (" + PLACE_AND_BLOCK + ", PRIMARY KEY (layer, x, z))";
    }
}
