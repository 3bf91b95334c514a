package dev.vicinity.internal.entity;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Standing entities by name. Finding one costs the same however many there are, or share its name. */
public final class Names {
    /** Entities of one name as a heap by id, each knowing its slot so that it can leave quickly. */
    private static final class Namesakes {
        final List<LiveEntity> heap = new ArrayList<>();

        void add(LiveEntity entity) {
            heap.add(entity);
            settle(entity, heap.size() - 1);
        }

        void remove(LiveEntity entity) {
            LiveEntity last = heap.remove(heap.size() - 1);
            if (last != entity) {
                settle(last, entity.nameSlot);
            }
        }

        private void settle(LiveEntity entity, int from) {
            int slot = from;
            while (slot > 0 && heap.get((slot - 1) / 2).id > entity.id) {
                put(heap.get((slot - 1) / 2), slot);
                slot = (slot - 1) / 2;
            }
            for (int child = 2 * slot + 1; child < heap.size(); child = 2 * slot + 1) {
                int lesser = child + 1 < heap.size() && heap.get(child + 1).id < heap.get(child).id ? child + 1 : child;
                if (heap.get(lesser).id > entity.id) {
                    break;
                }
                put(heap.get(lesser), slot);
                slot = lesser;
            }
            put(entity, slot);
        }

        private void put(LiveEntity entity, int slot) {
            heap.set(slot, entity);
            entity.nameSlot = slot;
        }
    }

    /** A lone entity, or its namesakes: most names are unique and need no list. */
    private final Map<String, Object> byName = new HashMap<>();

    Names() {}

    /** The one with the lowest id. */
    public @Nullable LiveEntity find(String name) {
        Object found = byName.get(name);
        return found instanceof Namesakes namesakes ? namesakes.heap.get(0) : (LiveEntity) found;
    }

    /** In order of id. */
    public List<LiveEntity> findAll(String pattern) {
        if (Glob.isPlain(pattern)) {
            return named(pattern);
        }
        List<LiveEntity> found = new ArrayList<>();
        Glob glob = new Glob(pattern);
        byName.forEach((name, named) -> collect(glob.matches(name) ? named : null, found));
        found.sort(Comparator.comparingLong(entity -> entity.id));
        return found;
    }

    /** Those of exactly this name, in order of id. */
    public List<LiveEntity> named(String name) {
        List<LiveEntity> found = new ArrayList<>();
        collect(byName.get(name), found);
        found.sort(Comparator.comparingLong(entity -> entity.id));
        return found;
    }

    void add(LiveEntity entity) {
        Object others = byName.putIfAbsent(entity.name, entity);
        if (others instanceof Namesakes namesakes) {
            namesakes.add(entity);
        } else if (others instanceof LiveEntity other) {
            Namesakes both = new Namesakes();
            both.add(other);
            both.add(entity);
            byName.put(entity.name, both);
        }
    }

    void remove(LiveEntity entity) {
        if (byName.get(entity.name) instanceof Namesakes namesakes && namesakes.heap.size() > 1) {
            namesakes.remove(entity);
        } else {
            byName.remove(entity.name);
        }
    }

    private static void collect(@Nullable Object named, List<LiveEntity> into) {
        if (named instanceof Namesakes namesakes) {
            into.addAll(namesakes.heap);
        } else if (named instanceof LiveEntity entity) {
            into.add(entity);
        }
    }
}
