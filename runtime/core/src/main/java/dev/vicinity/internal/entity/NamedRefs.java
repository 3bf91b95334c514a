package dev.vicinity.internal.entity;

import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Values;
import it.unimi.dsi.fastutil.longs.Long2LongMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The names that {@code { "ref": name }} has used. Each stands as a placeholder id until its entity has been found. */
public final class NamedRefs {
    /** Far above the ids that entities get. */
    private static final long FIRST_PLACEHOLDER = 1L << 52;

    private static final class Use {
        final long placeholder;
        final String place;
        long matches;
        long id;

        Use(long placeholder, String place) {
            this.placeholder = placeholder;
            this.place = place;
        }
    }

    private final Map<String, Use> uses = new LinkedHashMap<>();

    /** The handle for the value under "ref": a name, or a baked id. */
    public EntityRef of(@Nullable Object target, Supplier<String> place) {
        if (target instanceof String name && !name.isEmpty()) {
            return new EntityRef(uses.computeIfAbsent(
                            name, unused -> new Use(FIRST_PLACEHOLDER + uses.size(), place.get()))
                    .placeholder);
        }
        if (target instanceof Double id && id == Math.rint(id) && Ids.isBaked(id.longValue())) {
            return new EntityRef(id.longValue());
        }
        throw InputException.expected("an entity's name, or its id in an export", target)
                .in("ref");
    }

    public boolean isEmpty() {
        return uses.isEmpty();
    }

    /** Offers a tree's entities as targets. {@code ids} gives theirs, each parent before its children. */
    public void offer(EntityRecord record, LongSupplier ids) {
        offer(record.name(), ids.getAsLong());
        record.children().forEach(child -> offer(child, ids));
    }

    /** Offers standing entities for the names that nothing has matched so far. */
    public void offerStanding(Names standing) {
        uses.forEach((name, use) -> {
            if (use.matches == 0) {
                standing.findAll(name).stream()
                        .filter(entity -> entity.name().equals(name))
                        .forEach(entity -> offer(name, entity.id));
            }
        });
    }

    /** The id for each placeholder. It refuses a name that was not offered exactly once. */
    public Long2LongMap resolve() {
        Long2LongMap ids = new Long2LongOpenHashMap();
        uses.forEach((name, use) -> {
            if (use.matches != 1) {
                throw new InputException(use.place + ": ref: expected one entity named " + Values.describe(name)
                        + ", found " + (use.matches == 0 ? "none" : use.matches));
            }
            ids.put(use.placeholder, use.id);
        });
        return ids;
    }

    private void offer(String name, long id) {
        Use use = uses.get(name);
        if (use != null) {
            use.matches++;
            use.id = id;
        }
    }
}
