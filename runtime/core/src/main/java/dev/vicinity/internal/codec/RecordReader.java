package dev.vicinity.internal.codec;

import dev.vicinity.internal.component.Builtin;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Limits;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Decodes records. Those that one reader decodes share their equal tables, as most of a cell's models are. */
public final class RecordReader {
    private static final int MOST_SHARED = 256;

    private final Map<ByteBuffer, Table> sharedComponents = new HashMap<>();
    private final Map<ByteBuffer, Table> sharedAttributes = new HashMap<>();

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
            return ValueCodec.readTable(new ByteReader(bytes, 0, bytes.length), 1);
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
        if (!(ValueCodec.read(in, 0) instanceof String name)) {
            throw new DamagedDataException("a name is not a string");
        }
        Table components = section(in, sharedComponents, Builtin::checkStored);
        Table attributes = section(in, sharedAttributes, table -> {});
        int count = in.count();
        List<EntityRecord> children = count == 0 ? List.of() : new ArrayList<>();
        for (int i = 0; i < count; i++) {
            children.add(read(in, level + 1));
        }
        return new EntityRecord(name, transform, components, attributes, children);
    }

    private Table section(ByteReader in, Map<ByteBuffer, Table> shared, Consumer<Table> check) {
        int length = in.count();
        if (length == 0) {
            return Table.EMPTY;
        }
        int start = in.skip(length);
        ByteBuffer encoded = ByteBuffer.wrap(in.bytes, start, length);
        Table table = shared.get(encoded);
        if (table == null) {
            table = ValueCodec.readTable(new ByteReader(in.bytes, start, length), 1);
            check.accept(table);
            if (shared.size() < MOST_SHARED) {
                shared.put(encoded, table);
            }
        }
        return table;
    }
}
