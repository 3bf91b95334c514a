package dev.vicinity.internal.codec;

import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.nio.ByteBuffer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The distinct encoded values of a cell, which its columns refer to by number. Each is decoded only when it is asked for. */
final class Pool {
    /** Collects encoded values, each once. */
    static final class Writer {
        private final ByteWriter values = new ByteWriter();
        private final Object2IntOpenHashMap<ByteBuffer> numbers = new Object2IntOpenHashMap<>();

        int numberOf(byte[] bytes, int start, int end) {
            int next = numbers.size();
            int number = numbers.computeIfAbsent(ByteBuffer.wrap(bytes, start, end - start), unused -> next);
            if (number == next) {
                values.bytes(bytes, start, end - start);
            }
            return number;
        }

        void writeTo(ByteWriter out) {
            out.unsigned(numbers.size());
            out.append(values);
        }
    }

    private final byte[] bytes;

    /** Where each value starts, and then where the last ends. */
    private final int[] starts;

    /** {@code pass} checks one value, and leaves the reader behind it. */
    Pool(ByteReader in, Consumer<ByteReader> pass) {
        bytes = in.bytes;
        starts = new int[in.count() + 1];
        for (int i = 0; i < size(); i++) {
            starts[i] = in.position();
            pass.accept(in);
        }
        starts[size()] = in.position();
    }

    int size() {
        return starts.length - 1;
    }

    Object value(int number, @Nullable RecordReader sharing) {
        return ValueCodec.read(reader(number), 1, sharing == null ? null : sharing.strings);
    }

    ByteReader reader(int number) {
        return new ByteReader(bytes, starts[number], length(number));
    }

    void copyTo(ByteWriter out, int number) {
        out.bytes(bytes, starts[number], length(number));
    }

    private int length(int number) {
        return starts[number + 1] - starts[number];
    }
}
