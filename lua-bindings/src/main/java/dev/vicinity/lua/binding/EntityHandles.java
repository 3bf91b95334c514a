package dev.vicinity.lua.binding;

import dev.vicinity.Entity;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.Map;
import java.util.WeakHashMap;

/**
 * Gives each entity one handle, which lives while the entity stands or a script holds it. That is how long it stays in
 * a weak table.
 */
final class EntityHandles {
    private static final int FEWEST_BETWEEN_SWEEPS = 64;

    private final Context context;

    /** Those that stood at the last sweep, or have been handed out since. */
    private final Map<Entity, EntityHandle> held = new HashMap<>();

    /** The others. Each key is the one that its handle holds. */
    private final Map<Entity, WeakReference<EntityHandle>> loose = new WeakHashMap<>();

    private int sweepAt = FEWEST_BETWEEN_SWEEPS;

    EntityHandles(Context context) {
        this.context = context;
    }

    EntityHandle of(Entity entity) {
        EntityHandle handle = held.get(entity);
        if (handle != null) {
            return handle;
        }
        if (held.size() >= sweepAt) {
            releaseAbsent();
        }
        WeakReference<EntityHandle> known = loose.remove(entity);
        handle = known == null ? null : known.get();
        if (handle == null) {
            handle = new EntityHandle(context, entity);
        }
        held.put(handle.entity, handle);
        return handle;
    }

    /** Leaves it to the scripts to keep the handles of entities that do not stand. */
    void releaseAbsent() {
        held.values().removeIf(handle -> {
            boolean absent = !handle.entity.exists();
            if (absent) {
                loose.put(handle.entity, new WeakReference<>(handle));
            }
            return absent;
        });
        sweepAt = 2 * held.size() + FEWEST_BETWEEN_SWEEPS;
    }
}
