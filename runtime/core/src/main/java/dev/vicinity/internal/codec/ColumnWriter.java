package dev.vicinity.internal.codec;

import dev.vicinity.record.Limits;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.List;

/** Turns the entries of a cell into the bytes that {@link Columns} reads. */
final class ColumnWriter {
    private final Pool.Writer componentPool = new Pool.Writer();
    private final Pool.Writer stemPool = new Pool.Writer();
    private final Pool.Writer keyPool = new Pool.Writer();
    private final Pool.Writer valuePool = new Pool.Writer();
    private final Object2IntOpenHashMap<String> stemNumbers = new Object2IntOpenHashMap<>();

    private final LongArrayList firstRows = LongArrayList.of(0);
    private final LongArrayList firstBytes = LongArrayList.of(0);
    private final LongArrayList firstAttributes = LongArrayList.of(0);
    private final LongArrayList keys = new LongArrayList();
    private final LongArrayList values = new LongArrayList();
    private final KeyColumns.Writer lastingKeys = new KeyColumns.Writer();
    private final LongArrayList ids;
    private final LongArrayList depths;
    private final LongArrayList components;
    private final LongArrayList stems;
    private final LongArrayList numbers;
    private final TransformColumns.Writer transforms;

    private ColumnWriter(int rows) {
        ids = new LongArrayList(rows);
        depths = new LongArrayList(rows);
        components = new LongArrayList(rows);
        stems = new LongArrayList(rows);
        numbers = new LongArrayList(rows);
        transforms = new TransformColumns.Writer(rows);
    }

    static byte[] encode(List<LogEntry> groups) {
        int rows = 0;
        for (LogEntry group : groups) {
            rows = Math.addExact(rows, group.ids().length);
        }
        ColumnWriter writer = new ColumnWriter(rows);
        groups.forEach(writer::add);
        return writer.finish();
    }

    private void add(LogEntry group) {
        ByteReader in = group.body();
        ids.addElements(ids.size(), group.ids());
        addTree(in, 0);
        if (in.hasMore() || depths.size() != ids.size()) {
            throw new DamagedDataException("group " + group.rootId() + " is not the size that it claims");
        }
        firstRows.add(ids.size());
        firstBytes.add(firstBytes.topLong() + group.size());
    }

    private void addTree(ByteReader in, int depth) {
        if (depth >= Limits.NESTING) {
            throw Limits.tooDeep();
        }
        depths.add(depth);
        transforms.add(TransformCodec.read(in));
        addName(in);
        int start = in.position();
        in.skip(in.count());
        byte[] keyless = lastingKeys.take(components.size(), in.bytes, start, in.position());
        components.add(
                keyless == null
                        ? componentPool.numberOf(in.bytes, start, in.position())
                        : componentPool.numberOf(keyless, 0, keyless.length));
        int length = in.count();
        addAttributes(new ByteReader(in.bytes, in.skip(length), length));
        for (int children = in.count(); children > 0; children--) {
            addTree(in, depth + 1);
        }
    }

    private void addName(ByteReader in) {
        if (!(ValueCodec.read(in, 0, null) instanceof String text)) {
            throw new DamagedDataException("a name is not a string");
        }
        NumberedName name = NumberedName.of(text);
        stems.add(stemNumbers.computeIfAbsent(name.stem(), this::addStem));
        numbers.add(name.number());
    }

    private int addStem(Object stem) {
        ByteWriter encoded = new ByteWriter();
        ValueCodec.write(encoded, stem);
        return stemPool.numberOf(encoded.toArray(), 0, encoded.size());
    }

    private void addAttributes(ByteReader table) {
        for (int pairs = table.hasMore() ? table.count() : 0; pairs > 0; pairs--) {
            keys.add(take(table, keyPool));
            values.add(take(table, valuePool));
        }
        firstAttributes.add(keys.size());
    }

    private static int take(ByteReader in, Pool.Writer pool) {
        int start = in.position();
        ValueCodec.pass(in);
        return pool.numberOf(in.bytes, start, in.position());
    }

    private byte[] finish() {
        ByteWriter out = new ByteWriter(256 + 32 * ids.size());
        for (Pool.Writer pool : List.of(componentPool, stemPool, keyPool, valuePool)) {
            pool.writeTo(out);
        }
        out.unsigned(firstRows.size() - 1L);
        out.unsigned(ids.size());
        out.unsigned(keys.size());
        for (LongArrayList column : List.of(firstRows, firstBytes, ids, numbers, firstAttributes)) {
            BitColumn.writeRising(out, column);
        }
        for (LongArrayList column : List.of(depths, components, stems, keys, values)) {
            BitColumn.write(out, column);
        }
        transforms.writeTo(out);
        lastingKeys.writeTo(out, ids.size());
        int padding = Math.max(BitColumn.PADDING, ids.size() + keys.size() - out.size());
        out.bytes(new byte[padding], 0, padding);
        return out.toArray();
    }
}
