package dev.vicinity.internal.codec;

import dev.vicinity.internal.component.TableMemo;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.util.List;

/** Encodes records. One writer serves one thread, and reuses its buffers. */
public final class RecordWriter {
    private static final byte[] NOTHING = {};

    private final TableMemo<byte[]> sections = new TableMemo<>();
    private final ByteWriter body = new ByteWriter();
    private final ByteWriter section = new ByteWriter();
    private boolean refers;

    /** A group as an entry of its cell's log. {@code ids} are its entities', each parent before its children. */
    public LogEntry group(long[] ids, EntityRecord root) {
        body.clear();
        refers = false;
        write(root, false);
        return LogEntry.of(ids, refers, body);
    }

    /** Records without ids. With {@code fixedSize} their size does not depend on their transforms. */
    public byte[] records(List<EntityRecord> records, boolean fixedSize) {
        body.clear();
        records.forEach(record -> write(record, fixedSize));
        return body.toArray();
    }

    public static byte[] table(Table table) {
        ByteWriter out = new ByteWriter();
        ValueCodec.writeTable(out, table);
        return out.toArray();
    }

    private void write(EntityRecord record, boolean fixedSize) {
        TransformCodec.write(body, record.transform(), fixedSize);
        ValueCodec.write(body, record.name());
        writeSection(record.components());
        writeSection(record.attributes());
        body.unsigned(record.children().size());
        for (EntityRecord child : record.children()) {
            write(child, fixedSize);
        }
    }

    private void writeSection(Table table) {
        refers |= table.refersToEntities();
        byte[] known = table.isEmpty() ? NOTHING : sections.get(table);
        if (known == null) {
            section.clear();
            ValueCodec.writeTable(section, table);
            known = section.toArray();
            sections.put(table, known);
        }
        body.unsigned(known.length);
        body.bytes(known, 0, known.length);
    }
}
