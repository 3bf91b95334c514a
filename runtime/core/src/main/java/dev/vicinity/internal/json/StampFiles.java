package dev.vicinity.internal.json;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.gson.stream.JsonToken;
import dev.vicinity.internal.json.value.JsonInput;
import dev.vicinity.internal.stamp.StampTables;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Stamp;
import dev.vicinity.record.StoredStamp;
import dev.vicinity.record.Table;
import dev.vicinity.record.Values;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The files of an export that hold its stamps: one for each square of ground that has any. */
public final class StampFiles {
    public static final String FOLDER = "_stamps";

    private static final String STAMPS = "stamps";

    /** A stamp's fields go no deeper than the axes of its points. */
    private static final int DEEPEST = 3;

    private StampFiles() {}

    /** The file that a stamp belongs in, by its name in the export, such as {@code _stamps/0_-1.json}. */
    public static String fileOf(Stamp stamp) {
        return FOLDER + "/" + Layout.fileOf(StampTables.squareOf(stamp).toString());
    }

    /** The names in an export of the stamps' files that it has. */
    public static List<String> filesIn(Path export) throws IOException {
        Path folder = export.resolve(FOLDER);
        return (Files.isDirectory(folder) ? Layout.entries(folder) : List.<Path>of())
                .stream()
                        .filter(file -> Layout.keyOf(file) != null && Files.isRegularFile(file))
                        .map(file -> FOLDER + "/" + file.getFileName())
                        .toList();
    }

    /** The text of a file with these stamps. They go by id, so that what two branches add seldom meets. */
    public static String text(Collection<StoredStamp> stamps) {
        StringBuilder text = new StringBuilder("{\"" + STAMPS + "\": [");
        String separator = "\n";
        for (StoredStamp stamp :
                stamps.stream().sorted(Comparator.comparing(StoredStamp::id)).toList()) {
            text.append(separator).append(JsonText.line(StampTables.table(stamp)));
            // Git merges changes to two lines only if another lies between them.
            separator = ",\n\n";
        }
        return text.append("\n]}\n").toString();
    }

    /**
     * The stamps in a file's bytes. A fault is an {@link InputException} with {@code file} and the line. One that was written with
     * no id gets the id that follows from its fields, and one with no order gets 0.
     */
    public static List<StoredStamp> parse(String file, byte[] bytes) {
        Map<String, StoredStamp> stamps = new LinkedHashMap<>();
        JsonInput.document(
                file,
                bytes,
                in -> in.fields(
                        "an object with stamps",
                        List.of(STAMPS),
                        field -> in.array("an array of stamps", index -> {
                            StoredStamp stamp = read(in);
                            if (stamps.put(stamp.id(), stamp) != null) {
                                throw new InputException(doubled(stamp));
                            }
                        })));
        return List.copyOf(stamps.values());
    }

    /** The text of a {@code world.json} with or without the section of stamps, by which a release that knows none refuses the export. */
    public static String declaredIn(String worldPage, boolean hasStamps) {
        JsonObject page = JsonParser.parseString(worldPage).getAsJsonObject();
        JsonObject sections = page.get("sections") instanceof JsonObject given ? given : new JsonObject();
        sections.remove(STAMPS);
        if (hasStamps) {
            sections.add(STAMPS, JsonParser.parseString("{\"required\": true}"));
        }
        Map<String, JsonElement> fields = new TreeMap<>(page.asMap());
        fields.compute("sections", (name, before) -> sections.isEmpty() ? null : sections);
        return new GsonBuilder().setPrettyPrinting().create().toJson(fields) + "\n";
    }

    static boolean isOne(String name) {
        return name.startsWith(FOLDER + "/");
    }

    /** All the stamps of an export, whichever of its files they are in. */
    static Collection<StoredStamp> readAll(Path export) throws IOException {
        Map<String, StoredStamp> stamps = new LinkedHashMap<>();
        Map<String, Path> files = new HashMap<>();
        for (String name : filesIn(export)) {
            Path file = export.resolve(name);
            for (StoredStamp stamp : parse(file.toString(), Files.readAllBytes(file))) {
                stamps.put(stamp.id(), stamp);
                Path other = files.put(stamp.id(), file);
                if (other != null) {
                    throw new InputException(file + " and " + other + ": " + doubled(stamp));
                }
            }
        }
        return stamps.values();
    }

    static void visit(List<StoredStamp> stamps, ExportFiles.Visitor visitor) throws IOException {
        Map<String, List<StoredStamp>> files = stamps.stream()
                .collect(Collectors.groupingBy(stamp -> fileOf(stamp.stamp()), TreeMap::new, Collectors.toList()));
        for (Map.Entry<String, List<StoredStamp>> file : files.entrySet()) {
            visitor.visit(file.getKey(), out -> out.write(text(file.getValue())));
        }
    }

    private static String doubled(StoredStamp stamp) {
        return "two stamps have the id " + Values.describe(stamp.id()) + ": delete one, or take the id out of a copy";
    }

    private static StoredStamp read(JsonInput in) throws IOException {
        if (in.peek() != JsonToken.BEGIN_OBJECT) {
            throw in.expected("a stamp");
        }
        Table given = (Table) value(in, 0);
        Table whole = given.get("order") == null ? given.with("order", 0) : given;
        StoredStamp stamp = StampTables.stored(given.get("id") == null ? whole.with("id", "new") : whole);
        if (stamp.order() >= StoredStamp.FIRST_OF_A_RUN) {
            throw InputException.expected("a whole number below 2^48", (double) stamp.order())
                    .in("order");
        }
        return given.get("id") == null
                ? new StoredStamp(StampTables.idOf(stamp.stamp()), stamp.order(), stamp.stamp())
                : stamp;
    }

    private static Object value(JsonInput in, int depth) throws IOException {
        JsonToken next = in.peek();
        Table.Builder table = new Table.Builder();
        if (next == JsonToken.STRING) {
            return in.text();
        } else if (next == JsonToken.BEGIN_ARRAY && depth < DEEPEST) {
            in.array("an array", index -> table.put(index + 1, value(in, depth + 1)));
        } else if (next == JsonToken.BEGIN_OBJECT && depth < DEEPEST) {
            in.object("an object", name -> table.put(name, value(in, depth + 1)));
        } else {
            return in.number();
        }
        return table.build();
    }
}
