package dev.vicinity.lua.table;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaValue;

/**
 * A table's entries shared out afresh between an array and a hash part. The old parts are only read, so running out of
 * memory here leaves the table as it was.
 */
final class Layout {
    final @Nullable LuaValue[] array;
    final HashPart hash;

    /** How many slots of the array are not null. */
    int filled;

    /** With an array of {@code size}, and room in the hash part for {@code spare} more entries. */
    Layout(@Nullable LuaValue[] oldArray, int oldFilled, HashPart oldHash, int size, int spare) {
        int leaving = 0;
        for (int i = size; i < oldArray.length; i++) {
            leaving += oldArray[i] == null ? 0 : 1;
        }
        int others = leaving + spare;
        for (int entry = 0; entry < oldHash.used(); entry++) {
            others += oldHash.isPresent(entry) && !fits(Entries.index(oldHash.keyAt(entry)), size) ? 1 : 0;
        }
        // Where keys come and go, a part that only just fits would be rebuilt for each of them.
        boolean churns = others > 0 && oldHash.live() < oldHash.used();
        hash = oldHash.successor(churns ? others + others / 2 + 4 : others);
        array = size == oldArray.length ? oldArray : Arrays.copyOf(oldArray, size);
        filled = oldFilled - leaving;

        for (int i = size; i < oldArray.length; i++) {
            LuaValue value = oldArray[i];
            if (value != null) {
                hash.add(LuaValue.valueOf(i + 1), value);
            }
        }
        for (int entry = 0; entry < oldHash.used(); entry++) {
            int index = Entries.index(oldHash.keyAt(entry));
            if (oldHash.isPresent(entry) && fits(index, size)) {
                array[index - 1] = oldHash.slotAt(entry);
                filled++;
            } else if (oldHash.isPresent(entry)) {
                hash.copy(oldHash, entry);
            }
        }
    }

    /** With room for one more key, whose index is 0 unless it is a positive whole number. */
    static Layout withRoomFor(int index, @Nullable LuaValue[] array, int filled, HashPart hash) {
        ArraySizes sizes = new ArraySizes();
        // A large array is neither looked through nor shrunk until it is mostly empty: either could happen too often.
        boolean keepsArray = array.length > Entries.SMALL && filled > array.length / 4;
        if (keepsArray) {
            sizes.add(array.length, filled);
        } else {
            for (int i = 0; i < array.length; i++) {
                sizes.add(i + 1, array[i] == null ? 0 : 1);
            }
        }
        for (int entry = 0; entry < hash.used(); entry++) {
            sizes.add(Entries.index(hash.keyAt(entry)), hash.isPresent(entry) ? 1 : 0);
        }
        sizes.add(index, 1);
        int size = Math.max(sizes.best(), keepsArray ? array.length : 0);
        return new Layout(array, filled, hash, size, fits(index, size) ? 0 : 1);
    }

    private static boolean fits(int index, int size) {
        return index > 0 && index <= size;
    }
}
