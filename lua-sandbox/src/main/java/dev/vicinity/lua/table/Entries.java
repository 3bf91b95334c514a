package dev.vicinity.lua.table;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaError;
import org.luaj.vm2.LuaInteger;
import org.luaj.vm2.LuaNil;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/**
 * The contents of a table: an array for the keys from 1 up, and a hash part for the rest. Entries move only when a new
 * key is added, so a traversal survives any change to the keys that are there. What is stored may be {@link Weak}; what
 * is read never is.
 */
final class Entries {
    /** A part up to this size is cheap to look through, and not worth giving back. */
    static final int SMALL = 256;

    private @Nullable LuaValue[] array;
    HashPart hash;

    /** How many slots of the array are not null. */
    private int filled;

    /** The keys from 1 to this each have a place in one of the parts. A traversal visits them first, in order. */
    private int ordered;

    /** The keys from 1 to this have no value, which spares a loop of {@code next(t)} from passing them each time. */
    private int vacant;

    /** Whether the parts were given back as the last entry went. A traversal that was under way is then at its end. */
    private boolean released;

    Entries(int items, int fields) {
        array = items == 0 ? LuaValue.NOVALS : new LuaValue[items];
        hash = HashPart.EMPTY.successor(fields);
        ordered = items;
    }

    int capacity() {
        return array.length + hash.capacity;
    }

    /** How many keys from 1 up lie in the array. */
    int items() {
        return array.length;
    }

    int count() {
        return filled + hash.live();
    }

    LuaValue get(LuaValue key) {
        int index = index(key);
        return index > 0 && index <= array.length ? Weak.read(array[index - 1]) : hash.get(key);
    }

    private LuaValue get(int index) {
        return index <= array.length ? Weak.read(array[index - 1]) : hash.get(LuaValue.valueOf(index));
    }

    private boolean has(int index) {
        return index <= array.length
                ? Weak.isPresent(array[index - 1])
                : !get(index).isnil();
    }

    void set(LuaValue key, LuaValue value) {
        int index = index(key);
        if (value instanceof LuaNil) {
            remove(key, index);
            return;
        }
        if (index > 0 && index <= array.length) {
            putItem(index, value);
        } else {
            if (!hash.put(key, value)) {
                addAfterMakingRoom(key, index, value);
            }
            if (index == ordered + 1) {
                extendOrder();
            }
        }
        if (index > 0 && index <= vacant) {
            vacant = index - 1;
        }
    }

    /** As {@link #set}, but quick for a field of a small table that is not weak. */
    void setField(LuaString name, LuaValue value) {
        if (value instanceof LuaNil || !hash.putField(name, value)) {
            set(name, value);
        }
    }

    private void putItem(int index, LuaValue value) {
        if (array[index - 1] == null) {
            filled++;
        }
        array[index - 1] = value;
    }

    private void addAfterMakingRoom(LuaValue key, int index, LuaValue value) {
        makeRoom(index);
        if (index > 0 && index <= array.length) {
            putItem(index, value);
        } else {
            hash.add(key, value);
        }
    }

    private void clearItem(int index) {
        if (array[index - 1] != null) {
            array[index - 1] = null;
            filled--;
        }
    }

    private void remove(LuaValue key, int index) {
        int before = count();
        if (index > 0 && index <= array.length) {
            clearItem(index);
        } else {
            int entry = hash.find(Weak.read(key));
            if (entry != HashPart.ABSENT) {
                hash.remove(entry);
            }
        }
        if (before > 0) {
            releaseIfEmpty();
        }
    }

    /** Frees the slots whose key or value has been collected. */
    void dropCollected() {
        for (int i = 0; i < array.length; i++) {
            if (!Weak.isPresent(array[i])) {
                clearItem(i + 1);
            }
        }
        for (int entry = 0; entry < hash.used(); entry++) {
            if (!hash.isPresent(entry)) {
                hash.remove(entry);
            }
        }
        releaseIfEmpty();
    }

    private void releaseIfEmpty() {
        if (filled == 0 && hash.live() == 0 && capacity() > SMALL) {
            replaceParts(LuaValue.NOVALS, HashPart.EMPTY);
            released = true;
        }
    }

    /** Sets the keys that follow {@code after}, in a table that has not been traversed. */
    void setItems(int after, LuaValue[] values, int from, int count) {
        reserve(after + count);
        for (int i = 0; i < count; i++) {
            if (values[from + i] instanceof LuaNil) {
                clearItem(after + i + 1);
            } else {
                putItem(after + i + 1, values[from + i]);
            }
        }
    }

    /** Makes the array hold at least the keys 1 to {@code items}. */
    void reserve(int items) {
        if (items > array.length) {
            adopt(new Layout(array, filled, hash, items, 0));
        }
    }

    /** For one more key, whose index is 0 unless it is a positive whole number. */
    private void makeRoom(int index) {
        if (index == array.length + 1 && filled == array.length && hash.used() == 0) {
            replaceParts(Arrays.copyOf(array, ArraySizes.powerOfTwo(index)), HashPart.EMPTY);
        } else if (index == 0 && array.length == 0 && hash.isJustFull()) {
            replaceParts(array, hash.doubled());
        } else {
            adopt(Layout.withRoomFor(index, array, filled, hash));
        }
    }

    private void adopt(Layout layout) {
        filled = layout.filled;
        replaceParts(layout.array, layout.hash);
    }

    private void replaceParts(@Nullable LuaValue[] newArray, HashPart newHash) {
        array = newArray;
        hash = newHash;
        released = false;
        ordered = array.length;
        vacant = Math.min(vacant, ordered);
        extendOrder();
    }

    private void extendOrder() {
        while (hash.isIndexed() && hash.find(LuaValue.valueOf(ordered + 1)) != HashPart.ABSENT) {
            ordered++;
        }
    }

    /** An index that has a value, or 0, and after which comes nil. */
    int border() {
        int size = array.length;
        if (size > 0 && !has(size)) {
            return borderBetween(0, size);
        }
        if (!hash.isIndexed()) {
            return size;
        }
        int present = size;
        int probe = size + 1;
        while (has(probe)) {
            if (probe > Integer.MAX_VALUE / 2) {
                return borderBetween(size, ordered + 1);
            }
            present = probe;
            probe *= 2;
        }
        return borderBetween(present, probe);
    }

    private int borderBetween(int present, int absent) {
        while (absent - present > 1) {
            int middle = (present + absent) >>> 1;
            if (has(middle)) {
                present = middle;
            } else {
                absent = middle;
            }
        }
        return present;
    }

    /** The key and the value that follow a key, the first ones after nil, and nil after the last. */
    Varargs next(LuaValue key) {
        int index = index(key);
        if (key.isnil()) {
            while (vacant < ordered && !has(vacant + 1)) {
                vacant++;
            }
            return nextInOrder(vacant);
        }
        if (index > 0 && index <= ordered) {
            return nextInOrder(index);
        }
        int entry = hash.find(key);
        if (entry == HashPart.ABSENT && !released) {
            throw new LuaError("invalid key to 'next'");
        }
        return nextInHash(entry + 1);
    }

    private Varargs nextInOrder(int after) {
        for (int index = after + 1; index <= ordered; index++) {
            LuaValue value = get(index);
            if (!value.isnil()) {
                return LuaValue.varargsOf(LuaValue.valueOf(index), value);
            }
        }
        return nextInHash(hash.firstPresent());
    }

    private Varargs nextInHash(int from) {
        for (int entry = from; entry < hash.used(); entry++) {
            LuaValue key = hash.keyAt(entry);
            LuaValue value = hash.valueAt(entry);
            int index = index(key);
            if (!key.isnil() && !value.isnil() && (index == 0 || index > ordered)) {
                return LuaValue.varargsOf(key, value);
            }
        }
        return LuaValue.NIL;
    }

    /** The key if it is a positive int, or else 0. LuaJ keeps each number that fits an int as one, -0 too. */
    static int index(LuaValue key) {
        return key instanceof LuaInteger number ? Math.max(0, number.v) : 0;
    }
}
