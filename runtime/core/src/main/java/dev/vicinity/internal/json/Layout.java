package dev.vicinity.internal.json;

import dev.vicinity.internal.codec.RecordWriter;
import dev.vicinity.record.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The names of an export's files and folders. */
final class Layout {
    static final String WORLD = "world.json";
    static final String LAYER = "layer.json";

    private static final Pattern CELL =
            Pattern.compile("((?:0|-?[1-9][0-9]{0,9})(?:_(?:0|-?[1-9][0-9]{0,9})){1,2})\\.json");
    private static final int LONGEST_NAME = 40;
    private static final int HASH_BYTES = 8;

    /** What every file system takes and tells apart. Windows keeps some names for its devices. */
    private static final Pattern PLAIN = Pattern.compile("(?!(con|prn|aux|nul|com[0-9]|lpt[0-9])$)[a-z0-9][a-z0-9_-]*");

    private Layout() {}

    /** The layer's name if that is plain, or else what is plain of it and a hash of all of it. */
    static String folderOf(String layer) {
        if (layer.length() <= LONGEST_NAME && PLAIN.matcher(layer).matches()) {
            return layer;
        }
        String start = layer.substring(0, Math.min(layer.length(), LONGEST_NAME))
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^a-z0-9]+", "_");
        String hash = UUID.nameUUIDFromBytes(RecordWriter.table(Table.of("name", layer)))
                .toString()
                .replace("-", "");
        return start + "+" + hash.substring(0, 2 * HASH_BYTES);
    }

    static String fileOf(String key) {
        return key.replace(':', '_') + ".json";
    }

    /** The key, as text, of a cell's file; null for any other. */
    static @Nullable String keyOf(Path file) {
        Matcher name = CELL.matcher(String.valueOf(file.getFileName()));
        return name.matches() ? name.group(1).replace('_', ':') : null;
    }

    /** In order of name, and without hidden ones such as git's. */
    static List<Path> entries(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(entry -> !String.valueOf(entry.getFileName()).startsWith("."))
                    .sorted(Comparator.comparing(Path::toString))
                    .toList();
        }
    }
}
