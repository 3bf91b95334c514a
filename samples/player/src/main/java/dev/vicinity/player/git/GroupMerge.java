package dev.vicinity.player.git;

import static java.util.Objects.requireNonNull;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonPrimitive;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The three-way merge of one cell's groups. A group is known by its root's id, and one with none by all that it says. */
final class GroupMerge {
    /** In the order of their ids, and those with none last. */
    final List<Outcome> groups = new ArrayList<>();

    /** Where both sides have given one new group ids: the root's id that goes, and the one that stays. */
    final Map<Long, Long> sameIds = new TreeMap<>();

    /** The names of the groups that had no id, and that neither side has as they were. */
    private final Set<String> reworked = new HashSet<>();

    private final List<JsonPart> addedByUs = new ArrayList<>();
    private final List<JsonPart> addedByThem = new ArrayList<>();

    GroupMerge(List<JsonPart> base, List<JsonPart> ours, List<JsonPart> theirs) {
        Map<Object, JsonPart> before = identified(base);
        Map<Object, JsonPart> own = identified(ours);
        Map<Object, JsonPart> other = identified(theirs);
        Set<Object> all = new LinkedHashSet<>(before.keySet());
        all.addAll(own.keySet());
        all.addAll(other.keySet());
        for (Object identity : all) {
            sort(before.get(identity), own.get(identity), other.get(identity));
        }
        mergeAdditions();
        groups.removeIf(Outcome::isNothing);
        groups.sort(Comparator.comparingLong(
                group -> idOf(requireNonNull(group.ours() == null ? group.theirs() : group.ours())
                                .value())
                        .orElse(Long.MAX_VALUE)));
    }

    private static Map<Object, JsonPart> identified(List<JsonPart> groups) {
        Map<Object, JsonPart> byIdentity = new LinkedHashMap<>();
        Map<Object, Integer> copies = new HashMap<>();
        for (JsonPart group : groups) {
            Object mark =
                    idOf(group.value()).map(Object.class::cast).orElseGet(() -> canonical(group.value(), Set.of()));
            byIdentity.put(List.of(mark, copies.merge(mark, 1, Integer::sum)), group);
        }
        return byIdentity;
    }

    private void sort(@Nullable JsonPart base, @Nullable JsonPart ours, @Nullable JsonPart theirs) {
        if (base == null && ours != null && theirs == null) {
            addedByUs.add(ours);
        } else if (base == null && ours == null && theirs != null) {
            addedByThem.add(theirs);
        } else {
            if (base != null
                    && ours == null
                    && theirs == null
                    && idOf(base.value()).isEmpty()) {
                reworked.add(nameOf(base));
            }
            groups.add(Outcome.of(base, ours, theirs));
        }
    }

    /** Both sides may have exported a record that had no id, which is then one group and not two. */
    private void mergeAdditions() {
        Map<Object, Deque<JsonPart>> unpaired = new LinkedHashMap<>();
        addedByThem.forEach(group -> unpaired.computeIfAbsent(apartFromIds(group), unused -> new ArrayDeque<>())
                .add(group));
        for (JsonPart ours : addedByUs) {
            JsonPart theirs = unpaired.getOrDefault(apartFromIds(ours), new ArrayDeque<>())
                    .poll();
            if (theirs == null) {
                groups.add(new Outcome(ours, null, reworked.contains(nameOf(ours))));
            } else {
                groups.add(oneOf(ours, theirs));
            }
        }
        unpaired.values().stream()
                .flatMap(Deque::stream)
                .forEach(theirs -> groups.add(
                        reworked.contains(nameOf(theirs)) ? new Outcome(null, theirs, true) : Outcome.settled(theirs)));
    }

    /** The lower id stays, so that it does not matter who merges. */
    private Outcome oneOf(JsonPart ours, JsonPart theirs) {
        long own = idOf(ours.value()).orElse(Long.MAX_VALUE);
        long other = idOf(theirs.value()).orElse(Long.MAX_VALUE);
        if (Math.max(own, other) != Long.MAX_VALUE && own != other) {
            sameIds.put(Math.max(own, other), Math.min(own, other));
        }
        return Outcome.settled(own <= other ? ours : theirs);
    }

    /** The handles of a record that both have exported lead to new ids too, and those differ. */
    private Object apartFromIds(JsonPart group) {
        return canonical(withoutIds(group.value()), reworked.contains(nameOf(group)) ? Set.of("ref") : Set.of());
    }

    private static JsonElement withoutIds(JsonElement record) {
        JsonObject copy = new JsonObject();
        copy.asMap().putAll(asRecord(record).asMap());
        copy.remove("id");
        if (copy.get("children") instanceof JsonArray children) {
            JsonArray bare = new JsonArray();
            children.forEach(child -> bare.add(withoutIds(child)));
            copy.add("children", bare);
        }
        if (copy.get("overrides") instanceof JsonObject overrides) {
            JsonObject bare = new JsonObject();
            overrides.asMap().forEach((path, part) -> bare.add(path, part.isJsonObject() ? withoutIds(part) : part));
            copy.add("overrides", bare);
        }
        return copy;
    }

    /** Gson's own hash codes tell 1 from 1.0, though its values are equal. */
    private static Object canonical(JsonElement value, Set<String> ignored) {
        if (value instanceof JsonObject object) {
            Map<String, Object> fields = new HashMap<>();
            object.asMap()
                    .forEach((name, field) ->
                            fields.put(name, ignored.contains(name) ? name : canonical(field, ignored)));
            return fields;
        } else if (value instanceof JsonArray array) {
            return array.asList().stream().map(item -> canonical(item, ignored)).toList();
        }
        return value instanceof JsonPrimitive number && number.isNumber() ? (Object) number.getAsDouble() : value;
    }

    private static Optional<Long> idOf(JsonElement record) {
        return asRecord(record).get("id") instanceof JsonPrimitive id && id.isNumber()
                ? Optional.of(id.getAsLong())
                : Optional.empty();
    }

    private static String nameOf(JsonPart group) {
        return String.valueOf(asRecord(group.value()).get("name"));
    }

    private static JsonObject asRecord(JsonElement value) {
        if (value instanceof JsonObject record) {
            return record;
        }
        throw new JsonParseException("expected a record");
    }
}
