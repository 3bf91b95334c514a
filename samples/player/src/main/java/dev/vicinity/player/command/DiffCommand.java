package dev.vicinity.player.command;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.vicinity.internal.file.ContentFile;
import dev.vicinity.internal.file.FileKind;
import dev.vicinity.internal.inspect.Difference;
import dev.vicinity.internal.inspect.Difference.Change;
import dev.vicinity.internal.inspect.Difference.Kind;
import dev.vicinity.internal.inspect.WorldDiff;
import dev.vicinity.player.io.Console;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.Table;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.joml.Quaterniondc;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code vicinity diff}. */
@CommandLine.Command(
        name = "diff",
        description = "Lists what was added, removed, moved and changed between two world files.")
public final class DiffCommand extends Subcommand {
    @Parameters(index = "0", paramLabel = "A", description = "The earlier world file.")
    private Path from = Path.of("");

    @Parameters(index = "1", paramLabel = "B", description = "The later one.")
    private Path to = Path.of("");

    @Option(names = "--json", description = "Print JSON.")
    private boolean json;

    /** The last item of a JSON array, which waits to learn whether a comma follows it. */
    private @Nullable String pending;

    public DiffCommand(Console console) {
        super(console);
    }

    @Override
    int run() {
        require(Files.exists(from), "there is no file " + from);
        require(Files.exists(to), "there is no file " + to);
        try (ContentFile first = new ContentFile(from, FileKind.WORLD);
                ContentFile second = new ContentFile(to, FileKind.WORLD);
                WorldDiff diff = new WorldDiff(first, second)) {
            if (json) {
                printJson(diff, first.header().contentHash(), second.header().contentHash());
            } else {
                describe(diff);
            }
        }
        return 0;
    }

    private void describe(WorldDiff diff) {
        String matched = ", so the saves of one do not fit the other. Entities are matched by key and content";
        print(
                switch (diff.relation) {
                    case SAME -> from + " and " + to + " have the same content";
                    case ANCESTOR -> from + " is an earlier release of " + to;
                    case DESCENDANT -> from + " is a later release of " + to;
                    case RELATED -> from + " and " + to + " only have an earlier release in common" + matched;
                    case UNRELATED ->
                        from + " and " + to + " are unrelated (neither was baked with --previous)" + matched;
                });
        diff.settings().forEach(change -> print(text(change)));
        List<String> totals = new ArrayList<>();
        for (Kind kind : Kind.values()) {
            long[] count = {0};
            diff.forEach(kind, each -> {
                count[0]++;
                print(String.format("%-8s", word(kind)) + new JsonPrimitive(each.path())
                        + (each.key() == null ? "" : " (key " + new JsonPrimitive(each.key()) + ")")
                        + " at " + json(each.position()) + " in " + new JsonPrimitive(each.layer())
                        + (each.doubtful() ? ", doubtful" : ""));
                each.changes().forEach(change -> print("          " + text(change)));
            });
            totals.add(String.format(Locale.ROOT, "%,d %s", count[0], word(kind)));
        }
        print(String.join(", ", totals));
    }

    private void printJson(WorldDiff diff, String fromHash, String toHash) {
        print("{");
        print("  \"from\": " + json(fromHash) + ",");
        print("  \"to\": " + json(toHash) + ",");
        print("  \"relation\": " + json(word(diff.relation)) + ",");
        for (Kind kind : Kind.values()) {
            print("  " + json(word(kind)) + ": [");
            diff.forEach(kind, each -> item(json(each)));
            item(null);
            print("  ],");
        }
        print("  \"settings\": [");
        diff.settings().forEach(change -> item(json(change)));
        item(null);
        print("  ]");
        print("}");
    }

    /** Null ends the array. */
    private void item(@Nullable JsonElement next) {
        if (pending != null) {
            print("    " + pending + (next == null ? "" : ","));
        }
        pending = next == null ? null : next.toString();
    }

    private static String text(Change change) {
        return InfoCommand.plain(change.property()) + ": " + (change.from() == null ? "none" : json(change.from()))
                + " -> " + (change.to() == null ? "none" : json(change.to()));
    }

    private static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    private static JsonElement json(@Nullable Object value) {
        if (value == null) {
            return JsonNull.INSTANCE;
        } else if (value instanceof Difference each) {
            JsonObject object = object(
                    "id",
                    each.id(),
                    "name",
                    each.name(),
                    "key",
                    each.key(),
                    "path",
                    each.path(),
                    "layer",
                    each.layer(),
                    "position",
                    each.position());
            if (each.doubtful()) {
                object.addProperty("doubtful", true);
            }
            if (!each.changes().isEmpty()) {
                object.add("changes", json(each.changes()));
            }
            return object;
        } else if (value instanceof Change change) {
            return object("property", change.property(), "from", change.from(), "to", change.to());
        } else if (value instanceof Vector3dc vector) {
            return json(List.of(vector.x(), vector.y(), vector.z()));
        } else if (value instanceof Quaterniondc turn) {
            return json(List.of(turn.x(), turn.y(), turn.z(), turn.w()));
        } else if (value instanceof List<?> list) {
            JsonArray array = new JsonArray();
            list.forEach(item -> array.add(json(item)));
            return array;
        } else if (value instanceof EntityRef entity) {
            return object("ref", entity.id());
        } else if (value instanceof Table table) {
            return table(table);
        } else if (value instanceof Number number) {
            return new JsonPrimitive(
                    Double.compare(number.doubleValue(), (double) number.longValue()) == 0
                            ? Long.valueOf(number.longValue())
                            : number);
        }
        return value instanceof Boolean flag ? new JsonPrimitive(flag) : new JsonPrimitive(value.toString());
    }

    private static JsonElement table(Table table) {
        if (!table.isEmpty()
                && IntStream.range(0, table.size()).allMatch(i -> table.keyAt(i).equals(i + 1.0))) {
            return json(
                    IntStream.range(0, table.size()).mapToObj(table::valueAt).toList());
        }
        JsonObject object = new JsonObject();
        for (int i = 0; i < table.size(); i++) {
            object.add(
                    table.keyAt(i) instanceof String name ? name : "[" + json(table.keyAt(i)) + "]",
                    json(table.valueAt(i)));
        }
        return object;
    }

    /** A null value is left out. */
    private static JsonObject object(@Nullable Object... namesAndValues) {
        JsonObject object = new JsonObject();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            if (namesAndValues[i + 1] != null) {
                object.add(String.valueOf(namesAndValues[i]), json(namesAndValues[i + 1]));
            }
        }
        return object;
    }
}
