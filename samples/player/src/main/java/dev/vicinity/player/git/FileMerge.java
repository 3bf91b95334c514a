package dev.vicinity.player.git;

import com.google.gson.JsonParseException;
import com.google.gson.JsonPrimitive;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The three-way merge of one file of an export: a cell's by group, a square's stamps by id, and all else by field. */
public final class FileMerge {
    private static final String GROUPS = "groups";
    private static final String STAMPS = "stamps";
    private static final String SAME_IDS = "sameIds";
    private static final Set<String> OF_A_CELL = Set.of(GROUPS, SAME_IDS, "proxy", "generated");

    private final Map<String, JsonPart> base;
    private final Map<String, JsonPart> ours;
    private final Map<String, JsonPart> theirs;
    private final Set<String> names = new LinkedHashSet<>();
    private final StringBuilder text = new StringBuilder();
    private int clashes;

    private FileMerge(String base, String ours, String theirs) {
        // Git gives an empty base for a file that both sides have made.
        this.base = base.isBlank() ? Map.of() : JsonPart.parse(base).fields();
        this.ours = JsonPart.parse(ours).fields();
        this.theirs = JsonPart.parse(theirs).fields();
        names.addAll(this.ours.keySet());
        names.addAll(this.theirs.keySet());
    }

    /** Null if the texts are not those of an export's file. */
    public static @Nullable FileMerge of(String base, String ours, String theirs) {
        try {
            FileMerge merge = new FileMerge(base, ours, theirs);
            if (OF_A_CELL.containsAll(merge.names)) {
                merge.mergeCell();
            } else if (merge.names.equals(Set.of(STAMPS))) {
                merge.mergeStamps();
            } else {
                merge.mergePage();
            }
            return merge;
        } catch (JsonParseException | NumberFormatException notAnExport) {
            return null;
        }
    }

    /** With git's markers around each clash. */
    public String text() {
        return text.toString();
    }

    /** How many groups or fields both sides have changed, each in its own way. */
    public int clashes() {
        return clashes;
    }

    private void mergePage() {
        List<String> kept =
                names.stream().filter(name -> !field(name).isNothing()).toList();
        text.append("{\n");
        for (int i = 0; i < kept.size(); i++) {
            add(field(kept.get(i)), "  " + new JsonPrimitive(kept.get(i)) + ": ", i < kept.size() - 1 ? "," : "");
        }
        text.append("}\n");
    }

    /** In the layout of an export. */
    private void mergeCell() {
        GroupMerge merge = new GroupMerge(items(base, GROUPS), items(ours, GROUPS), items(theirs, GROUPS));
        text.append('{');
        Outcome generated = field("generated");
        if (generated.clashes()) {
            text.append('\n');
            add(generated, "\"generated\": ", ",");
        } else if (generated.ours() != null) {
            text.append("\"generated\": ").append(generated.ours().text()).append(", ");
        }
        text.append("\"groups\": [\n");
        addLines(merge.groups);
        text.append(']');
        Set<String> sameIds = new TreeSet<>();
        Stream.of(ours, theirs)
                .forEach(side -> items(side, SAME_IDS)
                        .forEach(pair -> sameIds.add(pair.value().toString())));
        merge.sameIds.forEach((from, to) -> sameIds.add("[" + from + "," + to + "]"));
        if (!sameIds.isEmpty()) {
            text.append(", \"" + SAME_IDS + "\": [")
                    .append(String.join(", ", sameIds))
                    .append(']');
        }
        Outcome proxy = field("proxy");
        if (proxy.clashes()) {
            text.append('\n');
            add(proxy, ", \"proxy\": ", "");
        } else if (proxy.ours() != null) {
            text.append(", \"proxy\": ").append(proxy.ours().text());
        }
        text.append("}\n");
    }

    private void mergeStamps() {
        Map<String, JsonPart> before = stampsOf(base);
        Map<String, JsonPart> own = stampsOf(ours);
        Map<String, JsonPart> other = stampsOf(theirs);
        List<Outcome> stamps = Stream.concat(own.keySet().stream(), other.keySet().stream())
                .distinct()
                .sorted()
                .map(id -> Outcome.of(before.get(id), own.get(id), other.get(id)))
                .filter(stamp -> !stamp.isNothing())
                .toList();
        text.append("{\"" + STAMPS + "\": [\n");
        addLines(stamps);
        text.append("]}\n");
    }

    /** One that was written with no id is known by all that it says. */
    private static Map<String, JsonPart> stampsOf(Map<String, JsonPart> fields) {
        Map<String, JsonPart> byId = new HashMap<>();
        for (JsonPart stamp : items(fields, STAMPS)) {
            JsonPart id = stamp.fields().get("id");
            if (byId.put((id == null ? stamp : id).value().toString(), stamp) != null) {
                throw new JsonParseException("two stamps have one id");
            }
        }
        return byId;
    }

    private void addLines(List<Outcome> items) {
        for (int i = 0; i < items.size(); i++) {
            add(items.get(i), "", i < items.size() - 1 ? "," : "");
            text.append(i < items.size() - 1 ? "\n" : "");
        }
    }

    private Outcome field(String name) {
        return Outcome.of(base.get(name), ours.get(name), theirs.get(name));
    }

    private void add(Outcome outcome, String before, String after) {
        clashes += outcome.clashes() ? 1 : 0;
        text.append(outcome.text(before, after));
    }

    private static List<JsonPart> items(Map<String, JsonPart> fields, String name) {
        JsonPart array = fields.get(name);
        return array == null ? List.of() : array.items();
    }
}
