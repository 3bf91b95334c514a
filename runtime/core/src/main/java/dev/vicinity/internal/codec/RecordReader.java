package dev.vicinity.internal.codec;

import dev.vicinity.internal.component.Builtin;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Limits;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import java.util.ArrayList;
import java.util.List;

/** Decodes records. Those that one reader decodes mostly share their equal components and strings. For one thread. */
public final class RecordReader {
    private final Recent<Table> componentTables = new Recent<>();
    final Recent<String> strings = new Recent<>();

    public EntityRecord group(LogEntry entry) {
        ByteReader in = entry.body();
        EntityRecord root = checked(in);
        if (in.hasMore() || root.size() != entry.ids().length) {
            throw new DamagedDataException("group " + entry.rootId() + " is not the size that it claims");
        }
        return root;
    }

    public List<EntityRecord> records(byte[] bytes) {
        ByteReader in = new ByteReader(bytes, 0, bytes.length);
        List<EntityRecord> records = new ArrayList<>();
        while (in.hasMore()) {
            records.add(checked(in));
        }
        return records;
    }

    public static Table table(byte[] bytes) {
        try {
            return ValueCodec.readTable(new ByteReader(bytes, 0, bytes.length), 1, null);
        } catch (InputException e) {
            throw new DamagedDataException(e.describe(0));
        }
    }

    private EntityRecord checked(ByteReader in) {
        try {
            return read(in, 1);
        } catch (InputException e) {
            throw new DamagedDataException(e.describe(0));
        }
    }

    private EntityRecord read(ByteReader in, int level) {
        if (level > Limits.NESTING) {
            throw Limits.tooDeep();
        }
        Transform transform = TransformCodec.read(in);
        if (!(ValueCodec.read(in, 0, null) instanceof String name)) {
            throw new DamagedDataException("a name is not a string");
        }
        Table components = components(in);
        Table attributes = attributes(in);
        int count = in.count();
        List<EntityRecord> children = count == 0 ? List.of() : new ArrayList<>();
        for (int i = 0; i < count; i++) {
            children.add(read(in, level + 1));
        }
        return new EntityRecord(name, transform, components, attributes, children);
    }

    Table components(ByteReader in) {
        int length = in.count();
        int start = in.skip(length);
        Table table = componentTables.get(in.bytes, start, length);
        if (table == null) {
            table = length == 0
                    ? Table.EMPTY
                    : ValueCodec.readComponents(new ByteReader(in.bytes, start, length), strings);
            Builtin.checkStored(table);
            componentTables.put(in.bytes, start, length, table);
        }
        return table;
    }

    private Table attributes(ByteReader in) {
        int length = in.count();
        return table(in.bytes, in.skip(length), length);
    }

    private Table table(byte[] bytes, int start, int length) {
        return length == 0 ? Table.EMPTY : ValueCodec.readTable(new ByteReader(bytes, start, length), 1, strings);
    }
}
