package dev.vicinity.internal.entity;

import java.util.ArrayList;
import java.util.List;

/** Entities of one name as a heap by id, with the parts of proxies last, each knowing its slot so that it can leave quickly. */
final class Namesakes extends Named {
    private static final long AFTER_ALL_IDS = 1L << 53;

    final List<LiveEntity> heap = new ArrayList<>();

    Namesakes(LiveEntity first) {
        super(first.name);
        add(first);
    }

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
        while (slot > 0 && rank(heap.get((slot - 1) / 2)) > rank(entity)) {
            put(heap.get((slot - 1) / 2), slot);
            slot = (slot - 1) / 2;
        }
        for (int child = 2 * slot + 1; child < heap.size(); child = 2 * slot + 1) {
            int lesser =
                    child + 1 < heap.size() && rank(heap.get(child + 1)) < rank(heap.get(child)) ? child + 1 : child;
            if (rank(heap.get(lesser)) > rank(entity)) {
                break;
            }
            put(heap.get(lesser), slot);
            slot = lesser;
        }
        put(entity, slot);
    }

    private static long rank(LiveEntity entity) {
        return Ids.isOfProxy(entity.id) ? entity.id + AFTER_ALL_IDS : entity.id;
    }

    private void put(LiveEntity entity, int slot) {
        heap.set(slot, entity);
        entity.nameSlot = slot;
    }
}
