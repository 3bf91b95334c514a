package dev.vicinity.internal.stream.agenda;

import dev.vicinity.internal.clock.Journey;
import dev.vicinity.internal.codec.ByteWriter;
import dev.vicinity.internal.space.Box;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.store.Address;
import java.nio.ByteBuffer;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A row of an index, which says where to look and when. The group's own entry is the truth, so a hint that is out of date does
 * no harm.
 *
 * @param key a time, or a place for a hint that has a journey
 */
record Hint(long key, long root, Address address, @Nullable Journey journey) implements Comparable<Hint> {
    /** Before all others. */
    static final Hint FIRST = new Hint(Long.MIN_VALUE, 0, new Address(0, new CellKey(0, 0)), null);

    /** Journeys of up to this many metres are filed by squares of that size, and longer ones by squares as long as they. */
    private static final int SMALLEST_SQUARE_BITS = 8;

    private static final int BITS_OF_AN_AXIS = 28;
    private static final int BYTES = 3 * Long.BYTES + Integer.BYTES;
    private static final int BYTES_OF_A_JOURNEY = 8 * Double.BYTES;

    static Hint at(double time, long root, Address address) {
        return new Hint(inOrder(Double.doubleToLongBits(time)), root, address, null);
    }

    /** Journeys that are about as long and near each other get keys that are near too. */
    static Hint along(Journey journey, long root, Address address) {
        Box box = journey.between(journey.since(), journey.arrival());
        int bits = Math.max(SMALLEST_SQUARE_BITS, Math.getExponent(box.size().length()));
        long x = ((long) Math.floor(box.centre().x) >> bits) + (1L << (BITS_OF_AN_AXIS - 1));
        long z = ((long) Math.floor(box.centre().z) >> bits) + (1L << (BITS_OF_AN_AXIS - 1));
        long key = bits;
        for (int bit = BITS_OF_AN_AXIS - 1; bit >= 0; bit--) {
            key = (key << 2) | (((x >> bit) & 1) << 1) | ((z >> bit) & 1);
        }
        return new Hint(key, root, address, journey);
    }

    /** Applies a page's log to a set, in order. */
    static void replay(byte[] log, Set<Hint> hints) {
        for (ByteBuffer in = ByteBuffer.wrap(log); in.hasRemaining(); ) {
            byte kind = in.get();
            Hint hint = new Hint(
                    in.getLong(),
                    in.getLong(),
                    new Address(in.getInt(), CellKey.unpack(in.getLong())),
                    kind < 2
                            ? null
                            : new Journey(
                                    in.getDouble(),
                                    in.getDouble(),
                                    in.getDouble(),
                                    in.getDouble(),
                                    in.getDouble(),
                                    in.getDouble(),
                                    in.getDouble(),
                                    in.getDouble()));
            hints.remove(hint);
            if (kind > 0) {
                hints.add(hint);
            }
        }
    }

    /** Adds it to a page's log, or takes it back there. */
    void writeTo(ByteWriter log, boolean isAdded) {
        Journey way = isAdded ? journey : null;
        ByteBuffer out = ByteBuffer.allocate(1 + BYTES + (way == null ? 0 : BYTES_OF_A_JOURNEY))
                .put((byte) (!isAdded ? 0 : way == null ? 1 : 2))
                .putLong(key)
                .putLong(root)
                .putInt(address.shelf())
                .putLong(address.key().packed());
        if (way != null) {
            out.asDoubleBuffer().put(new double[] {
                way.x(), way.y(), way.z(), way.toX(), way.toY(), way.toZ(), way.since(), way.arrival()
            });
        }
        log.bytes(out.array(), 0, out.capacity());
    }

    double time() {
        return Double.longBitsToDouble(inOrder(key));
    }

    @Override
    public int compareTo(Hint other) {
        int order = Long.compare(key, other.key);
        order = order != 0 ? order : Long.compare(root, other.root);
        order = order != 0 ? order : Integer.compare(address.shelf(), other.address.shelf());
        return order != 0 ? order : address.key().compareTo(other.address.key());
    }

    /** Between the bits of a double, and a long that sorts as it does. */
    private static long inOrder(long bits) {
        return bits ^ ((bits >> 63) & Long.MAX_VALUE);
    }
}
