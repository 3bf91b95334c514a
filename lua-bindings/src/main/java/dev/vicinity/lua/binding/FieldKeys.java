package dev.vicinity.lua.binding;

import dev.vicinity.lua.value.SharedNames;
import java.util.Collection;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;

/** The fields of a type that a script defined, by their keys in Lua. A field's slot is its place among the sorted names. */
final class FieldKeys {
    private final String[] names;

    /** Open addressing, at most a quarter full. */
    private final @Nullable LuaString[] keys;

    private final int[] slots;

    FieldKeys(Collection<String> fields) {
        names = fields.stream().sorted().map(String::intern).toArray(String[]::new);
        keys = new LuaString[Integer.highestOneBit(8 * names.length + 1)];
        slots = new int[keys.length];
        for (int slot = 0; slot < names.length; slot++) {
            LuaString key = SharedNames.of(names[slot]);
            int place = placeOf(key);
            keys[place] = key;
            slots[place] = slot;
        }
    }

    /** -1 for a key that names no field. */
    int slotOf(LuaString key) {
        int place = placeOf(key);
        return keys[place] == null ? -1 : slots[place];
    }

    @Nullable
    String nameOf(LuaValue key) {
        int slot = key instanceof LuaString name ? slotOf(name) : -1;
        return slot < 0 ? null : names[slot];
    }

    String nameAt(int slot) {
        return names[slot];
    }

    /** Where the key is, or would go. */
    private int placeOf(LuaString key) {
        int hash = key.hashCode();
        int place = hash & (keys.length - 1);
        for (LuaString known = keys[place]; known != null; known = keys[place]) {
            if (known.hashCode() == hash && known.raweq(key)) {
                break;
            }
            place = (place + 1) & (keys.length - 1);
        }
        return place;
    }
}
