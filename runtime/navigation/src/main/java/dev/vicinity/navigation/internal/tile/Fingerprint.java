package dev.vicinity.navigation.internal.tile;

import it.unimi.dsi.fastutil.HashCommon;

/** A 64-bit hash of a run of numbers, which is the same on any machine. World files hold such hashes. */
public final class Fingerprint {
    private long hash = 0x6E61_7669_6761_7465L;

    public Fingerprint add(double number) {
        // Adding 0 turns a negative zero into 0.
        return addBits(Double.doubleToLongBits(number + 0.0));
    }

    public Fingerprint addBits(long bits) {
        hash = HashCommon.murmurHash3(hash ^ bits) + 1;
        return this;
    }

    public long value() {
        return hash;
    }
}
