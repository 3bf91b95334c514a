package dev.vicinity.internal.reference;

import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.entity.Ids;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.generate.HandleCells;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import dev.vicinity.record.Values;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2LongMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** The keys and names that {@code { "ref": name }} has used. Each stands as a placeholder id until its entity has been found. */
public final class NamedRefs {
    /** Far above the ids that entities get. */
    private static final long FIRST_PLACEHOLDER = 1L << 52;

    /** How an entity matches. A higher rank puts aside all lower ones. */
    private static final int CHILDS_KEY = 1;

    private static final int NAME = 2;
    private static final int ROOTS_KEY = 3;

    /** A name's number is that of its placeholder, and its place in the lists. A bake may have millions. */
    private final Object2IntOpenHashMap<String> numbers = new Object2IntOpenHashMap<>(0);

    private final IntArrayList matches = new IntArrayList();
    private final IntArrayList ranks = new IntArrayList();
    private final LongArrayList ids = new LongArrayList();

    /** Where each was first used. */
    private final SimilarTexts places = new SimilarTexts();

    /** Baked ids whose entities go by others now. */
    final Long2LongMap redirected = new Long2LongOpenHashMap(0);

    public final HandleCells cells = new HandleCells();

    public boolean redirects() {
        return !redirected.isEmpty();
    }

    /** The id that a handle is to have in place of one that it was given. */
    public long redirect(long id) {
        long now = id;
        // Each merge may have added a step, and steps that were written by hand may lead in a circle.
        for (int steps = redirected.size(); steps > 0 && redirected.containsKey(now); steps--) {
            now = redirected.get(now);
        }
        return now;
    }

    /** The handle for the value under "ref": a name, a baked id, or a generated id with its cell. */
    public EntityRef of(@Nullable Object target, Supplier<String> place) {
        if (target instanceof String name && !name.isEmpty()) {
            if (!numbers.containsKey(name)) {
                places.add(place.get());
                matches.add(0);
                ranks.add(0);
                ids.add(0);
                numbers.put(name, numbers.size());
            }
            return new EntityRef(FIRST_PLACEHOLDER + numbers.getInt(name));
        }
        if (target instanceof Double id && id == Math.rint(id) && Ids.isBaked(id.longValue())) {
            return new EntityRef(id.longValue());
        }
        if (target instanceof Table generated && generated.get("id") != null) {
            try {
                return cells.read(generated);
            } catch (InputException e) {
                throw e.in("ref");
            }
        }
        if (target instanceof Double id && Ids.isGenerated(id.longValue())) {
            throw new InputException("a generated entity needs its cell too, as in { \"id\": " + id.longValue()
                            + ", \"cell\": \"4:-1\" }")
                    .in("ref");
        }
        throw InputException.expected("an entity's name or key, or its id in an export", target)
                .in("ref");
    }

    public boolean isEmpty() {
        return numbers.isEmpty();
    }

    /** Offers a tree's entities as targets. {@code ids} gives theirs, each parent before its children. */
    public void offer(EntityRecord record, LongSupplier ids) {
        offer(record, true, ids);
    }

    /** For what nothing has matched so far, offers the root with that key, or else the standing entities of that name. */
    public void offerThoseOf(World world, ToLongFunction<String> byKey) {
        numbers.forEach((name, number) -> {
            if (matches.getInt(number) == 0) {
                long keyed = byKey.applyAsLong(name);
                (keyed == 0 ? world.idsNamed(name) : LongList.of(keyed)).forEach((long id) -> offer(name, NAME, id));
            }
        });
    }

    /** Refuses the first name that was not offered exactly once. */
    public void check() {
        for (int number = 0; number < matches.size(); number++) {
            if (matches.getInt(number) != 1) {
                throw refusal(number);
            }
        }
    }

    public boolean isPlaceholder(long id) {
        return id >= FIRST_PLACEHOLDER && id < FIRST_PLACEHOLDER + ids.size();
    }

    /** The id that was offered for a placeholder. Any other id stays. */
    public long resolve(long id) {
        return isPlaceholder(id) ? ids.getLong((int) (id - FIRST_PLACEHOLDER)) : id;
    }

    private InputException refusal(int number) {
        String name = numbers.keySet().stream()
                .filter(each -> numbers.getInt(each) == number)
                .findFirst()
                .orElseThrow();
        int found = matches.getInt(number);
        return new InputException(
                places.get(number) + ": ref: expected one entity named " + Values.describe(name) + ", found "
                        + (found == 0
                                ? "none"
                                : ranks.getInt(number) == NAME ? found : "none, and " + found + " have that key"));
    }

    private void offer(EntityRecord record, boolean isRoot, LongSupplier treeIds) {
        long id = treeIds.getAsLong();
        offer(record.name(), NAME, id);
        String key = record.key();
        if (key != null) {
            offer(key, Builtin.worldKeyIn(record.components(), isRoot) == null ? CHILDS_KEY : ROOTS_KEY, id);
        }
        record.children().forEach(child -> offer(child, false, treeIds));
    }

    private void offer(String name, int rank, long id) {
        int number = numbers.getOrDefault(name, -1);
        if (number >= 0 && rank >= ranks.getInt(number)) {
            matches.set(number, rank > ranks.getInt(number) ? 1 : matches.getInt(number) + 1);
            ranks.set(number, rank);
            ids.set(number, id);
        }
    }
}
