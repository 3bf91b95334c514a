package dev.vicinity.internal.entity;

import java.util.ArrayList;
import java.util.List;

/** Entities of one name as a heap by id, each knowing its slot so that it can leave quickly. */
final class Namesakes extends Named {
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
