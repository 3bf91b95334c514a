package dev.vicinity.internal.json;

import dev.vicinity.internal.codec.RecordWriter;
import dev.vicinity.internal.file.SharedPage;
import dev.vicinity.internal.store.PackedFolder;
import dev.vicinity.record.Table;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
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
    interface Visitor {
        void visit(String name) throws IOException;
    }

    static final String WORLD = PackedFolder.PAGE;
    static final String LAYER = "layer.json";
    static final String SHARED = SharedPage.NAME;

    /** The folder of what an export keeps for itself. */
    static final String OWN = ".vicinity-export";

    /** Is there while the editor replaces several files. */
    static final String SAVING = OWN + "/saving";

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

    static boolean isLayer(Path folder) {
        return Files.exists(folder.resolve(LAYER));
    }

    /** Whether an export lies in a project that has the merge driver. */
    static boolean isMergedByGit(Path folder) throws IOException {
        for (Path above = folder.toAbsolutePath().normalize(); above != null; above = above.getParent()) {
            Path attributes = above.resolve(".gitattributes");
            if (Files.isRegularFile(attributes)
                    && Files.isReadable(attributes)
                    && Files.readString(attributes, StandardCharsets.ISO_8859_1).contains("merge=vicinity")) {
                return true;
            }
        }
        return false;
    }

    /** Whether a bake reads this file, if it lies in a layer's folder. */
    static boolean isOfLayer(Path file) {
        return file.endsWith(LAYER) || keyOf(file) != null;
    }

    /** Visits the files of an export that a bake reads, by their names in it. */
    static void forEachBaked(Path export, Visitor visitor) throws IOException {
        visitor.visit(WORLD);
        if (Files.isRegularFile(export.resolve(SHARED))) {
            visitor.visit(SHARED);
        }
        for (String name : StampFiles.filesIn(export)) {
            visitor.visit(name);
        }
        Path outlines = export.resolve(Outlines.FOLDER);
        for (Path file : Files.isDirectory(outlines) ? entries(outlines) : List.<Path>of()) {
            if (Files.isRegularFile(file)) {
                visitor.visit(Outlines.FOLDER + "/" + file.getFileName());
            }
        }
        for (Path folder : entries(export)) {
            if (isLayer(folder)) {
                forEachOfLayer(folder, visitor);
            }
        }
    }

    /**
     * What must go for a bake to read no layer's files but those whose names have these fingerprints. Of a link to a layer's
     * folder that is not wanted, that is the link.
     */
    static List<String> stale(Path export, LongSet names) throws IOException {
        List<String> stale = new ArrayList<>();
        if (Files.isRegularFile(export.resolve(SHARED)) && !names.contains(Fingerprints.ofName(SHARED))) {
            stale.add(SHARED);
        }
        StampFiles.filesIn(export).stream()
                .filter(name -> !names.contains(Fingerprints.ofName(name)))
                .forEach(stale::add);
        for (Path folder : entries(export)) {
            boolean isWanted = names.contains(Fingerprints.ofName(nameOf(folder) + "/" + LAYER));
            if (!isWanted && isLayer(folder) && Files.isSymbolicLink(folder)) {
                stale.add(nameOf(folder));
            } else if (isWanted ? Files.isDirectory(folder) : isLayer(folder)) {
                forEachOfLayer(folder, name -> {
                    if (!names.contains(Fingerprints.ofName(name))) {
                        stale.add(name);
                    }
                });
            }
        }
        return stale;
    }

    private static void forEachOfLayer(Path folder, Visitor visitor) throws IOException {
        String prefix = nameOf(folder) + "/";
        for (Path file : entries(folder)) {
            if (isOfLayer(file) && Files.isRegularFile(file)) {
                visitor.visit(prefix + file.getFileName());
            }
        }
    }

    /** In lower case, as an export names it, on a file system to which that is the same. */
    private static String nameOf(Path folder) throws IOException {
        String name = String.valueOf(folder.getFileName());
        Path lower = folder.resolveSibling(name.toLowerCase(Locale.ROOT));
        return !Files.isSymbolicLink(folder) && Files.exists(lower) && Files.isSameFile(lower, folder)
                ? name.toLowerCase(Locale.ROOT)
                : name;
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
