package dev.vicinity.internal.stamp;

import dev.vicinity.internal.codec.ByteReader;
import dev.vicinity.internal.codec.ByteWriter;
import dev.vicinity.internal.codec.DamagedDataException;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.codec.RecordWriter;
import dev.vicinity.record.InputException;
import dev.vicinity.record.StoredStamp;
import dev.vicinity.record.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Stamps as bytes: a table for each, after its length. */
public final class StampCodec {
    private StampCodec() {}

    public static byte[] encode(List<StoredStamp> stamps) {
        return join(stamps.stream().map(StampTables::table).toList());
    }

    /** It throws a {@link DamagedDataException} for what is no stamp. */
    public static List<StoredStamp> decode(byte[] block) {
        List<StoredStamp> stamps = new ArrayList<>();
        forEach(block, table -> stamps.add(StampTables.stored(table)));
        return stamps;
    }

    static byte[] join(List<Table> tables) {
        ByteWriter out = new ByteWriter();
        for (Table table : tables) {
            byte[] bytes = RecordWriter.table(table);
            out.unsigned(bytes.length);
            out.bytes(bytes, 0, bytes.length);
        }
        return out.toArray();
    }

    static void forEach(byte[] block, Consumer<Table> reader) {
        for (ByteReader in = new ByteReader(block, 0, block.length); in.hasMore(); ) {
            Table table = RecordReader.table(in.counted());
            if (table.isEmpty()) {
                throw new DamagedDataException("a stamp is empty");
            }
            try {
                reader.accept(table);
            } catch (InputException e) {
                throw new DamagedDataException("a stamp is not valid: " + e.getMessage());
            }
        }
    }
}
