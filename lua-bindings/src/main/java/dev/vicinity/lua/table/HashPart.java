package dev.vicinity.lua.table;

import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaDouble;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;

/**
 * A fixed number of entries, in the order in which they were added, found through chains of equal hash buckets.
 *
 * <p>A removed entry keeps its place, so that a traversal can go on from it. It lets go of its key and is known by its
 * hash alone, unless another removed entry is already known by that hash.
 */
final class HashPart {
    static final int ABSENT = -1;
    static final HashPart EMPTY = new HashPart(0, false);

    private static final int LONGEST_CHAIN = 24;
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    // Each entry has three ints: its hash, the next entry of its chain, and the first entry of the bucket of its
    // number. Entries count from 1 there, so that 0 ends a chain.
    private static final int HASH = 0;
    private static final int NEXT = 1;
    private static final int HEAD = 2;
    private static final int INTS = 3;

    final int capacity;

    private final int[] links;

    /** Key, value, key, value. */
    private final @Nullable LuaValue[] slots;

    /** Whether to hash every byte of a string. The hash that a long string carries leaves most of them out. */
    private final boolean thorough;

    /** Whether a chain has grown too long, so that its successor should be thorough. */
    private boolean crowded;

    /** Whether it has held a key that an array could. */
    private boolean indexed;

    private int used;
    private int live;

    /** No entry before this one has a value. */
    private int first;

    private HashPart(int capacity, boolean thorough) {
        this.capacity = capacity;
        this.thorough = thorough;
        links = new int[Math.multiplyExact(INTS, capacity)];
        slots = new LuaValue[2 * capacity];
    }

    /** An empty part with room for at least {@code count} entries, to take this one's place. */
    HashPart successor(int count) {
        return count == 0 ? EMPTY : new HashPart(ArraySizes.powerOfTwo(count), thorough || crowded);
    }

    /** How many places are taken, by removed entries too. */
    int used() {
        return used;
    }

    int live() {
        return live;
    }

    boolean isIndexed() {
        return indexed;
    }

    /** False if it is full, or else mostly wasted or badly hashed, and so should be rebuilt first. */
    boolean takesMore() {
        return used < capacity && !crowded && (used < Entries.SMALL || live > used / 8);
    }

    LuaValue get(LuaValue key) {
        if (live == 0) {
            return LuaValue.NIL;
        }
        int entry = find(key);
        return entry == ABSENT ? LuaValue.NIL : valueAt(entry);
    }

    /** The place of a key, even if it has been removed. */
    int find(LuaValue key) {
        if (used == 0) {
            return ABSENT;
        }
        int hash = hash(key);
        int removed = ABSENT;
        for (int entry = head(hash); entry != ABSENT; entry = following(entry)) {
            if (links[INTS * entry + HASH] == hash) {
                LuaValue stored = slots[2 * entry];
                if (stored == null) {
                    removed = entry;
                } else if (stored == key || key.raweq(Weak.read(stored))) {
                    return entry;
                }
            }
        }
        return removed;
    }

    LuaValue keyAt(int entry) {
        return Weak.read(slots[2 * entry]);
    }

    LuaValue valueAt(int entry) {
        return Weak.read(slots[2 * entry + 1]);
    }

    /** The value as it is stored, which may be {@link Weak}. */
    @Nullable
    LuaValue slotAt(int entry) {
        return slots[2 * entry + 1];
    }

    boolean isPresent(int entry) {
        return Weak.isPresent(slots[2 * entry + 1]) && Weak.isPresent(slots[2 * entry]);
    }

    /** The first entry that is present, or {@link #used}. */
    int firstPresent() {
        while (first < used && !isPresent(first)) {
            first++;
        }
        return first;
    }

    void put(int entry, LuaValue key, LuaValue value) {
        if (slots[2 * entry + 1] == null) {
            live++;
        }
        slots[2 * entry] = key;
        slots[2 * entry + 1] = value;
        first = Math.min(first, entry);
        indexed |= Entries.index(key) > 0;
    }

    /** For a key that has no place yet. */
    void add(LuaValue key, LuaValue value) {
        int hash = hash(Weak.read(key));
        put(link(hash), key, value);
        if (used > LONGEST_CHAIN && !thorough) {
            int length = 0;
            for (int entry = head(hash); entry != ABSENT; entry = following(entry)) {
                length++;
            }
            crowded |= length > LONGEST_CHAIN;
        }
    }

    /** Whether all that it needs is more room: nothing in it is wasted, or might belong in an array. */
    boolean isJustFull() {
        return live == capacity && !indexed && !crowded;
    }

    /** A copy of one that is just full, with room for more. */
    HashPart doubled() {
        HashPart larger = new HashPart(Math.max(1, 2 * capacity), thorough);
        System.arraycopy(slots, 0, larger.slots, 0, slots.length);
        for (int entry = 0; entry < used; entry++) {
            larger.link(links[INTS * entry + HASH]);
        }
        larger.live = live;
        return larger;
    }

    void copy(HashPart from, int entry) {
        LuaValue key = from.slots[2 * entry];
        LuaValue value = from.slots[2 * entry + 1];
        if (key != null && value != null) {
            put(link(thorough == from.thorough ? from.links[INTS * entry + HASH] : hash(Weak.read(key))), key, value);
        }
    }

    void remove(int entry) {
        if (slots[2 * entry + 1] == null) {
            return;
        }
        slots[2 * entry + 1] = null;
        live--;
        int hash = links[INTS * entry + HASH];
        for (int other = head(hash); other != ABSENT; other = following(other)) {
            if (slots[2 * other] == null && links[INTS * other + HASH] == hash) {
                return;
            }
        }
        slots[2 * entry] = null;
    }

    private int link(int hash) {
        int head = INTS * bucket(hash) + HEAD;
        links[INTS * used + HASH] = hash;
        links[INTS * used + NEXT] = links[head];
        links[head] = used + 1;
        return used++;
    }

    private int head(int hash) {
        return links[INTS * bucket(hash) + HEAD] - 1;
    }

    private int following(int entry) {
        return links[INTS * entry + NEXT] - 1;
    }

    /** Neighbouring numbers get neighbouring buckets, which keeps a run of them in the processor's cache. */
    private int bucket(int hash) {
        return (hash + (int) (((hash >>> 8) * GOLDEN_RATIO) >>> 32)) & (capacity - 1);
    }

    int hash(LuaValue key) {
        if (key instanceof LuaString text) {
            return thorough ? hashAllBytes(text) : text.hashCode();
        }
        if (key instanceof LuaDouble number) {
            return scramble(Double.doubleToRawLongBits(number.todouble()));
        }
        return thorough ? scramble(key.hashCode()) : key.hashCode();
    }

    private static int hashAllBytes(LuaString text) {
        long sum = text.m_length;
        for (int i = 0; i < text.m_length; i++) {
            sum = sum * GOLDEN_RATIO + text.m_bytes[text.m_offset + i];
        }
        return scramble(sum);
    }

    private static int scramble(long bits) {
        long mixed = (bits ^ (bits >>> 32)) * GOLDEN_RATIO;
        return (int) (((mixed ^ (mixed >>> 29)) * GOLDEN_RATIO) >>> 32);
    }
}
