package dev.vicinity.lua.table;

import org.luaj.vm2.LuaDouble;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;

/** The hashes of keys. */
final class Hashes {
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    private Hashes() {}

    /** The hash that the key carries, but for a fraction, of which LuaJ gives all small ones the same. */
    static int quick(LuaValue key) {
        if (key instanceof LuaString text) {
            return text.hashCode();
        }
        return key instanceof LuaDouble ? scramble(Double.doubleToRawLongBits(key.todouble())) : key.hashCode();
    }

    /** For keys whose quick hashes collide. That of a long string leaves most of its bytes out. */
    static int thorough(LuaValue key) {
        if (!(key instanceof LuaString text)) {
            return scramble(quick(key));
        }
        long sum = text.m_length;
        for (int i = 0; i < text.m_length; i++) {
            sum = sum * GOLDEN_RATIO + text.m_bytes[text.m_offset + i];
        }
        return scramble(sum);
    }

    /** Of a power of two of buckets. Neighbouring numbers get neighbouring ones, which suits the processor's cache. */
    static int bucket(int hash, int buckets) {
        return (hash + (int) (((hash >>> 8) * GOLDEN_RATIO) >>> 32)) & (buckets - 1);
    }

    private static int scramble(long bits) {
        long mixed = (bits ^ (bits >>> 32)) * GOLDEN_RATIO;
        return (int) (((mixed ^ (mixed >>> 29)) * GOLDEN_RATIO) >>> 32);
    }
}
