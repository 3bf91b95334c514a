package dev.vicinity.internal.stamp;

import dev.vicinity.internal.codec.ByteReader;
import dev.vicinity.internal.codec.ByteWriter;
import dev.vicinity.internal.codec.DamagedDataException;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.codec.RecordWriter;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.record.InputException;
import dev.vicinity.record.StoredStamp;
import dev.vicinity.record.Table;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;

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

    /** A world file's blocks, by square. */
    public static Map<CellKey, byte[]> blocks(List<StoredStamp> stamps) {
        Map<CellKey, byte[]> blocks = new TreeMap<>();
        stamps.stream()
                .collect(Collectors.groupingBy(stamp -> StampTables.squareOf(stamp.stamp())))
                .forEach((square, its) -> blocks.put(square, encode(its)));
        return blocks;
    }

    /** The block that lists those. */
    public static byte[] index(Collection<CellKey> squares) {
        ByteWriter out = new ByteWriter();
        for (CellKey square : squares) {
            out.signed(square.x());
            out.signed(square.z());
        }
        return out.toArray();
    }

    /** A world file's stamps, in the order in which they apply. */
    public static List<StoredStamp> read(byte[] index, Function<CellKey, byte[]> blocks) {
        Map<String, StoredStamp> byId = new HashMap<>();
        for (ByteReader in = new ByteReader(index, 0, index.length); in.hasMore(); ) {
            CellKey square = new CellKey((int) in.signed(), (int) in.signed());
            List<StoredStamp> stamps = decode(blocks.apply(square));
            if (stamps.isEmpty()) {
                throw new DamagedDataException("the stamps of the square " + square + " are missing");
            }
            for (StoredStamp stamp : stamps) {
                if (stamp.order() >= StoredStamp.FIRST_OF_A_RUN || byId.put(stamp.id(), stamp) != null) {
                    throw new DamagedDataException("the stamp " + stamp.id() + " is there twice, or is out of order");
                }
            }
        }
        return byId.values().stream().sorted().toList();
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
