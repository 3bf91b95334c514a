package dev.vicinity.internal.entity;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import org.jspecify.annotations.Nullable;

/** Built entities by name. Finding one costs the same however many there are, or share its name. */
final class Names {
    /** Chains of lone entities and of namesakes. */
    private @Nullable Named[] buckets = new Named[256];

    private int entries;

    Names() {}

    /** The one with the lowest id, and a part of a proxy only if there is no other. */
    @Nullable
    LiveEntity find(String name) {
        Named found = entry(name, name.hashCode());
        return found instanceof Namesakes namesakes ? namesakes.heap.get(0) : (LiveEntity) found;
    }

    /** In no order. */
    LongList idsMatching(Glob glob) {
        LongList ids = new LongArrayList();
        for (Named first : buckets) {
            for (Named each = first; each != null; each = each.nextInBucket) {
                if (glob.matches(each.name)) {
                    addIds(each, ids);
                }
            }
        }
        return ids;
    }

    /** In no order. */
    LongList idsNamed(String name) {
        LongList ids = new LongArrayList();
        addIds(entry(name, name.hashCode()), ids);
        return ids;
    }

    void add(LiveEntity entity) {
        Named others = entry(entity.name, entity.nameHash);
        if (others instanceof Namesakes namesakes) {
            namesakes.add(entity);
        } else if (others instanceof LiveEntity other) {
            Namesakes both = new Namesakes(other);
            both.add(entity);
            unlink(other);
            link(both);
        } else {
            link(entity);
        }
    }

    void remove(LiveEntity entity) {
        Named entry = requireNonNull(entry(entity.name, entity.nameHash));
        if (entry instanceof Namesakes namesakes && namesakes.heap.size() > 1) {
            namesakes.remove(entity);
        } else {
            unlink(entry);
        }
    }

    private @Nullable Named entry(String name, int hash) {
        Named each = buckets[bucket(hash)];
        while (each != null && (each.nameHash != hash || !each.name.equals(name))) {
            each = each.nextInBucket;
        }
        return each;
    }

    private void link(Named entry) {
        if (entries >= buckets.length / 2) {
            @Nullable Named[] old = buckets;
            buckets = new Named[2 * old.length];
            for (Named first : old) {
                Named each = first;
                while (each != null) {
                    Named next = each.nextInBucket;
                    push(each);
                    each = next;
                }
            }
        }
        push(entry);
        entries++;
    }

    private void push(Named entry) {
        int bucket = bucket(entry.nameHash);
        entry.nextInBucket = buckets[bucket];
        buckets[bucket] = entry;
    }

    private void unlink(Named entry) {
        int bucket = bucket(entry.nameHash);
        Named before = requireNonNull(buckets[bucket]);
        if (before == entry) {
            buckets[bucket] = entry.nextInBucket;
        } else {
            while (before.nextInBucket != entry) {
                before = requireNonNull(before.nextInBucket);
            }
            before.nextInBucket = entry.nextInBucket;
        }
        entry.nextInBucket = null;
        entries--;
    }

    /** Names that count up stay in neighbouring buckets. */
    private int bucket(int hash) {
        return (hash ^ (hash >>> 16)) & (buckets.length - 1);
    }

    private static void addIds(@Nullable Named entry, LongList ids) {
        if (entry instanceof Namesakes namesakes) {
            namesakes.heap.forEach(entity -> ids.add(entity.id));
        } else if (entry instanceof LiveEntity entity) {
            ids.add(entity.id);
        }
    }
}
