package dev.vicinity.internal.codec;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Whole numbers, each in the same count of bits, so that any one is read without the others. Number i is
 * {@code base + step * i + (field << shift)}. So a column of equal numbers, or of numbers that count up, takes no bits, and the
 * bits of doubles that were floats take no more than floats.
 */
final class BitColumn {
    /** A read takes nine bytes, wherever its field starts, so this many must follow the last column. */
    static final int PADDING = 9;

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final BitColumn ZEROS = new BitColumn(new byte[0], 0, 0, 0, 0, 0);
    private static final long INFINITY = Double.doubleToRawLongBits(Double.POSITIVE_INFINITY);

    /** The numbers that one step leaves, as their least and the bits in which the others exceed it. */
    private record Fit(long step, long base, long bits) {
        static Fit of(long[] numbers, int count, long step) {
            long base = count == 0 ? 0 : Long.MAX_VALUE;
            for (int i = 0; i < count; i++) {
                base = Math.min(base, numbers[i] - step * i);
            }
            long bits = 0;
            for (int i = 0; i < count; i++) {
                bits |= numbers[i] - step * i - base;
            }
            return new Fit(step, base, bits);
        }

        int shift() {
            return bits == 0 ? 0 : Long.numberOfTrailingZeros(bits);
        }

        int width() {
            return Long.SIZE - Long.numberOfLeadingZeros(bits) - shift();
        }
    }

    private final byte[] bytes;
    private final int start;
    private final byte width;
    private final byte shift;
    private final long base;
    private final long step;

    private BitColumn(byte[] bytes, int start, int width, int shift, long base, long step) {
        this.bytes = bytes;
        this.start = start;
        this.width = (byte) width;
        this.shift = (byte) shift;
        this.base = base;
        this.step = step;
    }

    /** Writes numbers that may well rise evenly, as ids and offsets do. */
    static void writeRising(ByteWriter out, LongArrayList numbers) {
        int count = numbers.size();
        long[] all = numbers.elements();
        Fit level = Fit.of(all, count, 0);
        Fit rising = count < 3 ? level : Fit.of(all, count, (all[count - 1] - all[0]) / (count - 1));
        write(out, all, count, rising.width() < level.width() ? rising : level);
    }

    static void write(ByteWriter out, LongArrayList numbers) {
        write(out, numbers.elements(), numbers.size(), Fit.of(numbers.elements(), numbers.size(), 0));
    }

    static BitColumn read(ByteReader in, int count) {
        long form = in.unsigned();
        long width = form >>> 1;
        long shift = width == 0 ? 0 : in.unsigned();
        long zeros = in.unsigned();
        if (width > Long.SIZE || shift < 0 || shift > Long.SIZE - width || zeros < 0 || zeros > Long.SIZE) {
            throw new DamagedDataException("a column is wider than 64 bits");
        }
        long base = zeros == Long.SIZE ? 0 : in.signed() << zeros;
        long step = (form & 1) == 0 ? 0 : in.signed();
        int start = in.skip((width * count + 7) / Byte.SIZE);
        return form == 0 && base == 0 ? ZEROS : new BitColumn(in.bytes, start, (int) width, (int) shift, base, step);
    }

    long get(int index) {
        long line = base + step * index;
        if (width == 0) {
            return line;
        }
        long bit = (long) index * width;
        int at = start + (int) (bit >>> 3);
        int skipped = (int) bit & 7;
        long field = (long) LONGS.get(bytes, at) >>> skipped;
        if (skipped + width > Long.SIZE) {
            field |= (long) bytes[at + Long.BYTES] << (Long.SIZE - skipped);
        }
        return line + ((field & (-1L >>> -width)) << shift);
    }

    /** For a column that has been {@linkplain #checkWithin checked} to hold ints. */
    int getInt(int index) {
        return (int) get(index);
    }

    double getDouble(int index) {
        return Double.longBitsToDouble(get(index));
    }

    /** Whether each number is one more than the one before it. */
    boolean countsUp() {
        return width == 0 && step == 1;
    }

    void checkWithin(int count, long least, long most, String what) {
        if (isSurelyWithin(count, least, most)) {
            return;
        }
        for (int i = 0; i < count; i++) {
            long number = get(i);
            if (number < least || number > most) {
                throw new DamagedDataException(what + " cannot be " + number);
            }
        }
    }

    /** Checks count + 1 offsets from 0 to {@code end}, of which each exceeds the one before by a size within some bounds. */
    void checkOffsets(int count, long end, long leastSize, long mostSize, String what) {
        boolean isSound = get(0) == 0 && get(count) == end;
        for (int i = 0; isSound && i < (width == 0 ? Math.min(count, 1) : count); i++) {
            long size = get(i + 1) - get(i);
            isSound = size >= leastSize && size <= mostSize;
        }
        if (!isSound) {
            throw new DamagedDataException(what + " do not add up");
        }
    }

    /** Whether the numbers may be the bits of a double that is not finite. It looks at none of them. */
    boolean mayBeInfinite(int count) {
        return !isSurelyWithin(count, 0, INFINITY - 1)
                && !isSurelyWithin(count, Long.MIN_VALUE, Long.MIN_VALUE + INFINITY - 1);
    }

    boolean isAllZeros() {
        return width == 0 && base == 0 && step == 0;
    }

    private boolean isSurelyWithin(int count, long least, long most) {
        if (base < least || base > most || step < 0 || step > Integer.MAX_VALUE || width + shift > 61) {
            return false;
        }
        return step * (count - 1) + (((1L << width) - 1) << shift) <= most - base;
    }

    private static void write(ByteWriter out, long[] numbers, int count, Fit fit) {
        int width = fit.width();
        int shift = fit.shift();
        out.unsigned(2L * width + (fit.step == 0 ? 0 : 1));
        if (width > 0) {
            out.unsigned(shift);
        }
        int zeros = Long.numberOfTrailingZeros(fit.base);
        out.unsigned(zeros);
        if (fit.base != 0) {
            out.signed(fit.base >> zeros);
        }
        if (fit.step != 0) {
            out.signed(fit.step);
        }

        long word = 0;
        int used = 0;
        for (int i = 0; i < count && width > 0; i++) {
            long field = (numbers[i] - fit.step * i - fit.base) >>> shift;
            word |= field << used;
            used += width;
            if (used >= Long.SIZE) {
                out.fixed(word, Long.BYTES);
                used -= Long.SIZE;
                word = used == 0 ? 0 : field >>> (width - used);
            }
        }
        out.fixed(word, (used + 7) / Byte.SIZE);
    }
}
