package dev.vicinity.internal.codec;

import dev.vicinity.record.Transform;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The ten numbers of each row's transform, exactly. The rotation's w is stored as its distance from what a unit length
 * implies, and the scale's y and z as the bits in which they differ from its x.
 */
final class TransformColumns {
    private static final int NUMBERS = 10;
    private static final long LARGEST = Double.doubleToRawLongBits(Double.MAX_VALUE);

    static final class Writer {
        private final LongArrayList[] columns = new LongArrayList[NUMBERS];

        Writer(int rows) {
            Arrays.setAll(columns, unused -> new LongArrayList(rows));
        }

        void add(Transform t) {
            columns[0].add(bits(t.x()));
            columns[1].add(bits(t.y()));
            columns[2].add(bits(t.z()));
            columns[3].add(bits(t.qx()));
            columns[4].add(bits(t.qy()));
            columns[5].add(bits(t.qz()));
            columns[6].add(codeOfW(t));
            columns[7].add(bits(t.sx()));
            columns[8].add(bits(t.sy()) ^ bits(t.sx()));
            columns[9].add(bits(t.sz()) ^ bits(t.sx()));
        }

        void writeTo(ByteWriter out) {
            for (LongArrayList column : columns) {
                BitColumn.write(out, column);
            }
        }
    }

    private final BitColumn x;
    private final BitColumn y;
    private final BitColumn z;
    private final BitColumn qx;
    private final BitColumn qy;
    private final BitColumn qz;
    private final BitColumn qw;
    private final BitColumn sx;
    private final BitColumn sy;
    private final BitColumn sz;

    TransformColumns(ByteReader in, int rows) {
        x = BitColumn.read(in, rows);
        y = BitColumn.read(in, rows);
        z = BitColumn.read(in, rows);
        qx = BitColumn.read(in, rows);
        qy = BitColumn.read(in, rows);
        qz = BitColumn.read(in, rows);
        qw = BitColumn.read(in, rows);
        sx = BitColumn.read(in, rows);
        sy = BitColumn.read(in, rows);
        sz = BitColumn.read(in, rows);
    }

    void check(int rows) {
        for (BitColumn column : List.of(x, y, z, qx, qy, qz, sx)) {
            for (int row = column.mayBeInfinite(rows) ? 0 : rows; row < rows; row++) {
                checkFinite(column.get(row));
            }
        }
        for (int row = sy.isAllZeros() && sz.isAllZeros() ? rows : 0; row < rows; row++) {
            checkFinite(sx.get(row) ^ sy.get(row));
            checkFinite(sx.get(row) ^ sz.get(row));
        }
    }

    /** The row's transform, with {@code height} for its y unless that is NaN. */
    Transform get(int row, double height) {
        double i = qx.getDouble(row);
        double j = qy.getDouble(row);
        double k = qz.getDouble(row);
        long scale = sx.get(row);
        return new Transform(
                x.getDouble(row),
                Double.isNaN(height) ? y.getDouble(row) : height,
                z.getDouble(row),
                i,
                j,
                k,
                w(qw.get(row), impliedW(i, j, k)),
                Double.longBitsToDouble(scale),
                Double.longBitsToDouble(scale ^ sy.get(row)),
                Double.longBitsToDouble(scale ^ sz.get(row)));
    }

    /** The sign in the lowest bit, and above it the zigzag code of a 63-bit difference. */
    private static long codeOfW(Transform t) {
        long difference = (bits(t.qw()) - impliedW(t.qx(), t.qy(), t.qz())) << 1 >> 1;
        return (difference << 1 ^ difference >> 63) << 1 | bits(t.qw()) >>> 63;
    }

    private static double w(long code, long implied) {
        long difference = code >>> 2 ^ -(code >>> 1 & 1);
        // The minimum makes every code a finite number, which spares checking them.
        return Double.longBitsToDouble(Math.min((implied + difference) & Long.MAX_VALUE, LARGEST) | code << 63);
    }

    /** A square root is rounded alike on every machine. */
    private static long impliedW(double x, double y, double z) {
        double square = 1 - x * x - y * y - z * z;
        return square > 0 ? bits(Math.sqrt(square)) : 0;
    }

    private static void checkFinite(long bits) {
        if ((bits & Long.MAX_VALUE) > LARGEST) {
            throw new DamagedDataException("a transform is not finite");
        }
    }

    private static long bits(double number) {
        return Double.doubleToRawLongBits(number);
    }
}
