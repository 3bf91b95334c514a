package dev.vicinity.lua.table;

import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;

/**
 * A fixed number of entries, in the order in which they were added, found through chains of equal hash buckets.
 *
 * <p>A removed entry keeps its place, so that a traversal can go on from it. It lets go of its key and is known by its
 * hash alone, unless another removed entry is already known by that hash.
 */
@SuppressWarnings("ReferenceEquality") // Identity is only a short cut: keys that differ by it are then compared.
final class HashPart {
    static final int ABSENT = -1;
    static final HashPart EMPTY = new HashPart(0, false);

    private static final int LONGEST_CHAIN = 24;

    /** Up to this capacity there are no buckets: all the entries are one chain. */
    private static final int UNCHAINED = 8;

    final int capacity;

    private final int[] hashes;

    /** In turn, the first entry of a bucket and the entry that follows an entry. They count from 1, and 0 is none. */
    private final int @Nullable [] chains;

    /** Key, value, key, value. */
    private final @Nullable LuaValue[] slots;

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
        hashes = new int[capacity];
        chains = capacity <= UNCHAINED ? null : new int[2 * capacity];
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
        int entry = findSame(key);
        if (entry == ABSENT && live > 0) {
            entry = find(key, hash(key));
        }
        return entry == ABSENT ? LuaValue.NIL : valueAt(entry);
    }

    /** A short cut for a small part with nothing weak or removed in it. False if it has done nothing. */
    boolean putField(LuaString name, LuaValue value) {
        if (chains != null || thorough || live < used) {
            return false;
        }
        int hash = name.hashCode();
        for (int entry = 0; entry < used; entry++) {
            if (hashes[entry] == hash) {
                boolean same = slots[2 * entry] == name;
                if (same) {
                    slots[2 * entry + 1] = value;
                }
                return same;
            }
        }
        if (used == capacity) {
            return false;
        }
        hashes[used] = hash;
        slots[2 * used] = name;
        slots[2 * used + 1] = value;
        live = ++used;
        return true;
    }

    /** A short cut for small parts: the name of a field is most often the very object that was stored. */
    private int findSame(LuaValue key) {
        for (int entry = chains == null ? used - 1 : ABSENT; entry >= 0; entry--) {
            if (slots[2 * entry] == key) {
                return entry;
            }
        }
        return ABSENT;
    }

    /** The place of a key, even if it has been removed. */
    int find(LuaValue key) {
        return used == 0 ? ABSENT : find(key, hash(key));
    }

    private int find(LuaValue key, int hash) {
        int removed = ABSENT;
        for (int entry = head(hash); entry != ABSENT; entry = following(entry)) {
            if (hashes[entry] == hash) {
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

    @Nullable
    LuaValue strongValueAt(int entry, LuaValue key) {
        LuaValue value = entry < used && slots[2 * entry] == key ? slots[2 * entry + 1] : null;
        return value instanceof Weak ? null : value;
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

    /** False if the key has no place, and this part {@link #takesMore takes no more}. */
    boolean put(LuaValue key, LuaValue value) {
        if (capacity == 0) {
            return false;
        }
        LuaValue plainKey = Weak.read(key);
        int hash = hash(plainKey);
        int entry = find(plainKey, hash);
        if (entry != ABSENT) {
            put(entry, key, value);
        } else if (takesMore()) {
            add(key, hash, value);
        } else {
            return false;
        }
        return true;
    }

    private void put(int entry, LuaValue key, LuaValue value) {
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
        add(key, hash(Weak.read(key)), value);
    }

    private void add(LuaValue key, int hash, LuaValue value) {
        put(link(hash), key, value);
        if (used > LONGEST_CHAIN && !thorough) {
            crowded |= chainLength(hash) > LONGEST_CHAIN;
        }
    }

    private int chainLength(int hash) {
        int length = 0;
        for (int entry = head(hash); entry != ABSENT; entry = following(entry)) {
            length++;
        }
        return length;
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
            larger.link(hashes[entry]);
        }
        larger.live = live;
        return larger;
    }

    void copy(HashPart from, int entry) {
        LuaValue key = from.slots[2 * entry];
        LuaValue value = from.slots[2 * entry + 1];
        if (key != null && value != null) {
            put(link(thorough == from.thorough ? from.hashes[entry] : hash(Weak.read(key))), key, value);
        }
    }

    void remove(int entry) {
        if (slots[2 * entry + 1] == null) {
            return;
        }
        slots[2 * entry + 1] = null;
        live--;
        int hash = hashes[entry];
        for (int other = head(hash); other != ABSENT; other = following(other)) {
            if (slots[2 * other] == null && hashes[other] == hash) {
                return;
            }
        }
        slots[2 * entry] = null;
    }

    private int link(int hash) {
        hashes[used] = hash;
        if (chains != null) {
            int head = 2 * Hashes.bucket(hash, capacity);
            chains[2 * used + 1] = chains[head];
            chains[head] = used + 1;
        }
        return used++;
    }

    private int head(int hash) {
        return (chains == null ? used : chains[2 * Hashes.bucket(hash, capacity)]) - 1;
    }

    private int following(int entry) {
        return (chains == null ? entry : chains[2 * entry + 1]) - 1;
    }

    int hash(LuaValue key) {
        return thorough ? Hashes.thorough(key) : Hashes.quick(key);
    }
}
