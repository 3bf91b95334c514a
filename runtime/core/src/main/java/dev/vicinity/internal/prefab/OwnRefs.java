package dev.vicinity.internal.prefab;

import dev.vicinity.internal.codec.References;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.entity.Ids;
import dev.vicinity.internal.prefab.part.Parts;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import dev.vicinity.record.Values;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.longs.Long2IntMap;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2LongMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToLongFunction;
import java.util.function.LongToIntFunction;
import java.util.function.LongUnaryOperator;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * References from a prefab to its own parts. Until a copy has ids, each is a placeholder with a number, which its target lists in
 * the component {@link Builtin#TARGET}. An instance collects those of one file.
 */
public final class OwnRefs {
    /** Above the placeholders of a bake's names. */
    private static final long FIRST = 3L << 51;

    private record Named(int number, String place) {}

    private final Map<String, Named> named = new LinkedHashMap<>();
    private int numbers;

    /** The placeholder for the value under "ref". */
    public EntityRef of(@Nullable Object target, Supplier<String> place) {
        if (!(target instanceof String name) || name.isEmpty()) {
            throw InputException.expected("the name, key or path of a part of the prefab", target)
                    .in("ref");
        }
        return new EntityRef(FIRST + named.computeIfAbsent(name, unused -> new Named(numbers++, place.get())).number);
    }

    /** Another prefab as a part of this one, with numbers that no other part has. */
    public EntityRecord nest(EntityRecord prefab) {
        EntityRecord bare = Parts.withComponent(prefab, Builtin.PREFAB, null);
        if (!refers(bare)) {
            return bare;
        }
        Long2IntMap fresh = new Long2IntOpenHashMap();
        LongToIntFunction renumber = number -> fresh.computeIfAbsent(number, unused -> numbers++);
        return Parts.map(bare, (unused, part) -> {
            Table.Builder listed = new Table.Builder();
            numbersOf(part).forEach(number -> listed.put(renumber.applyAsInt(number), true));
            Table targets = listed.build();
            return mapOwn(
                    Parts.withComponent(part, Builtin.TARGET, targets.isEmpty() ? null : targets),
                    id -> id < FIRST ? id : FIRST + renumber.applyAsInt(id - FIRST));
        });
    }

    /** Marks the targets in the file's record. Refuses a name that leads to no part, or to several. */
    public EntityRecord markTargets(EntityRecord prefab) {
        if (named.isEmpty()) {
            return prefab;
        }
        List<EntityRecord> parts = Parts.of(prefab);
        Map<Integer, Table> targets = new HashMap<>();
        named.forEach((name, ref) -> {
            IntList found = matching(parts, part -> name.equals(part.key()));
            found = found.isEmpty() ? matching(parts, part -> name.equals(part.name())) : found;
            found = found.size() == 1 ? found : orElse(Parts.find(prefab, name), found);
            if (found.size() != 1) {
                throw new InputException(ref.place + ": ref: expected one part of the prefab named "
                        + Values.describe(name)
                        + (found.isEmpty()
                                ? ", found none: a reference to anything else belongs in the copy"
                                : ", found " + found.size() + ": give its path, such as "
                                        + Values.describe(Parts.paths(prefab).get(found.getInt(1)))));
            }
            int part = found.getInt(0);
            targets.put(
                    part, targets.getOrDefault(part, listedBy(parts.get(part))).with(ref.number, true));
        });
        return Parts.map(
                prefab,
                (number, part) -> targets.containsKey(number)
                        ? Parts.withComponent(part, Builtin.TARGET, targets.get(number))
                        : part);
    }

    /**
     * Turns the placeholders in each copy into handles to that copy's parts. {@code ids} gives the id of a part by its number in the
     * record, or 0. A handle to a part that has none, or that the copy lacks, never exists.
     */
    public static EntityRecord resolve(EntityRecord record, IntToLongFunction ids) {
        return needsIds(record) ? resolveCopy(record, 0, ids) : record;
    }

    /** The same for a proxy, whose entities have no lasting ids. */
    public static List<EntityRecord> withoutIds(List<EntityRecord> records) {
        return records.stream().map(record -> resolve(record, part -> 0)).toList();
    }

    private static boolean needsIds(EntityRecord record) {
        if (record.components().get(Builtin.PREFAB) != null) {
            return refers(record);
        }
        for (int i = 0; i < record.children().size(); i++) {
            if (needsIds(record.children().get(i))) {
                return true;
            }
        }
        return record.components().get(Builtin.TARGET) != null;
    }

    private static boolean refers(EntityRecord record) {
        return record.anyHas(Builtin.TARGET) || References.anyIn(record);
    }

    private static EntityRecord resolveCopy(EntityRecord copy, int number, IntToLongFunction ids) {
        Long2LongMap targets = new Long2LongOpenHashMap();
        findTargets(copy, number, ids, targets);
        return resolvePart(copy, number, ids, id -> {
            long target = id < FIRST ? id : targets.get(id - FIRST);
            return target == 0 ? Ids.ofNothing(id) : target;
        });
    }

    private static void findTargets(EntityRecord part, int number, IntToLongFunction ids, Long2LongMap targets) {
        numbersOf(part).forEach(listed -> targets.put(listed, ids.applyAsLong(number)));
        int next = number + 1;
        for (EntityRecord child : part.children()) {
            if (child.components().get(Builtin.PREFAB) == null) {
                findTargets(child, next, ids, targets);
            }
            next += child.size();
        }
    }

    private static EntityRecord resolvePart(
            EntityRecord part, int number, IntToLongFunction ids, LongUnaryOperator handles) {
        List<EntityRecord> children = new ArrayList<>(part.children().size());
        int next = number + 1;
        for (EntityRecord child : part.children()) {
            children.add(
                    child.components().get(Builtin.PREFAB) == null
                            ? resolvePart(child, next, ids, handles)
                            : resolveCopy(child, next, ids));
            next += child.size();
        }
        return mapOwn(Parts.withComponent(part, Builtin.TARGET, null), handles).withChildren(children);
    }

    private static EntityRecord mapOwn(EntityRecord part, LongUnaryOperator newId) {
        return new EntityRecord(
                part.name(),
                part.transform(),
                References.map(part.components(), newId),
                References.map(part.attributes(), newId),
                part.children());
    }

    private static Table listedBy(EntityRecord part) {
        return part.components().get(Builtin.TARGET) instanceof Table listed ? listed : Table.EMPTY;
    }

    private static LongStream numbersOf(EntityRecord part) {
        Table listed = listedBy(part);
        return IntStream.range(0, listed.size())
                .mapToLong(i -> listed.keyAt(i) instanceof Double number ? number.longValue() : -1);
    }

    private static IntList matching(List<EntityRecord> parts, Predicate<EntityRecord> test) {
        return IntArrayList.toList(IntStream.range(0, parts.size()).filter(number -> test.test(parts.get(number))));
    }

    private static IntList orElse(IntList found, IntList otherwise) {
        return found.isEmpty() ? otherwise : found;
    }
}
