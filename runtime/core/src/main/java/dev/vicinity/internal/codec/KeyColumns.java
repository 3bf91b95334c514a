package dev.vicinity.internal.codec;

import dev.vicinity.internal.component.Builtin;
import dev.vicinity.record.Table;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import org.jspecify.annotations.Nullable;

/** The keys of a cell's rows. They lie apart from the other components, so that rows with keys still share those. */
final class KeyColumns {
    static final class Writer {
        private final Pool.Writer stemPool = new Pool.Writer();
        private final LongArrayList stems = new LongArrayList();
        private final LongArrayList numbers = new LongArrayList();
        private @Nullable RecordReader reader;

        /** Takes the key out of a row's encoded components, and returns the rest. Null if it has no key. */
        byte @Nullable [] take(int row, byte[] bytes, int start, int end) {
            if (!WorldKeys.mayBeIn(bytes, start, end)) {
                return null;
            }
            reader = reader == null ? new RecordReader() : reader;
            Table components = reader.components(new ByteReader(bytes, start, end - start));
            String key = Builtin.keyIn(components);
            if (key == null) {
                return null;
            }
            NumberedName parts = NumberedName.of(key);
            ByteWriter out = new ByteWriter();
            ValueCodec.write(out, parts.stem());
            fillUpTo(row);
            stems.add(1 + stemPool.numberOf(out.toArray(), 0, out.size()));
            numbers.add(parts.number());
            out.clear();
            write(out, components.with(Builtin.KEY, null));
            return out.toArray();
        }

        /** A cell with no key gets no bytes: the zeros that end its block read as an empty pool. */
        void writeTo(ByteWriter out, int rows) {
            if (!stems.isEmpty()) {
                fillUpTo(rows);
                stemPool.writeTo(out);
                BitColumn.writeRising(out, stems);
                BitColumn.writeRising(out, numbers);
            }
        }

        private void fillUpTo(int row) {
            while (stems.size() < row) {
                stems.add(0);
                numbers.add(NumberedName.NONE);
            }
        }
    }

    private final Pool stemPool;

    /** 0 for a row with no key, and otherwise one more than a place in the pool. */
    private final BitColumn stems;

    private final BitColumn numbers;

    private KeyColumns(ByteReader in, int rows) {
        stemPool = new Pool(in, ValueCodec::passText);
        stems = BitColumn.read(in, rows);
        numbers = BitColumn.read(in, rows);
        stems.checkWithin(rows, 0, stemPool.size(), "the number of a key");
        numbers.checkWithin(rows, NumberedName.NONE, NumberedName.HIGHEST, "the number in a key");
        for (int row = 0; row < rows; row++) {
            if (numbers.get(row) == NumberedName.NONE && stems.get(row) > 0 && "".equals(stem(row))) {
                throw new DamagedDataException("a key is empty");
            }
        }
    }

    /** Null if the cell has no key. */
    static @Nullable KeyColumns read(ByteReader in, int rows) {
        return in.hasMore() && in.peek() != 0 ? new KeyColumns(in, rows) : null;
    }

    /** Components, as in a record. */
    static void write(ByteWriter out, Table components) {
        ByteWriter table = new ByteWriter();
        if (!components.isEmpty()) {
            ValueCodec.writeTable(table, components);
        }
        out.section(table);
    }

    boolean has(int row) {
        return stems.get(row) > 0;
    }

    Table addTo(Table components, int row) {
        return has(row)
                ? components.with(Builtin.KEY, Table.of("key", new NumberedName(stem(row), numbers.get(row)).text()))
                : components;
    }

    private String stem(int row) {
        return (String) stemPool.value(stems.getInt(row) - 1, null);
    }
}
