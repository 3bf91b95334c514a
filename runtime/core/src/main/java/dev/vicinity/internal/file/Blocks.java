package dev.vicinity.internal.file;

import dev.vicinity.internal.codec.DamagedDataException;
import dev.vicinity.internal.space.CellKey;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.zip.CRC32C;
import net.jpountz.lz4.LZ4Exception;
import net.jpountz.lz4.LZ4Factory;
import org.jspecify.annotations.Nullable;

/** Compression and checksums of a file's blocks. */
final class Blocks {
    /** A block as a table has it, not yet checked. */
    @SuppressWarnings("ArrayRecordComponent") // It is only handed on, and never compared.
    record Row(int size, long checksum, byte @Nullable [] data) {
        /** From a row whose first columns are these. */
        static Row of(ResultSet row) throws SQLException {
            return new Row(row.getInt(1), row.getLong(2), row.getBytes(3));
        }
    }

    private static final LZ4Factory LZ4 = LZ4Factory.safeInstance();

    /** LZ4 cannot do better, so a block that claims more is lying. */
    private static final long BEST_RATIO = 256;

    /** From 1 to 17. More gains next to nothing on records, and slows a bake. */
    private static final int EFFORT = 4;

    /** For cells with copies of prefabs, whose rows repeat. It gains a percent or two there. */
    private static final int MORE_EFFORT = 9;

    /** The thorough compressor sets up 256 kB of tables for each block, which a shorter one does not repay. */
    private static final int LEAST_BYTES_FOR_EFFORT = 256;

    private Blocks() {}

    /** The content itself, unless LZ4 makes it shorter. */
    static byte[] pack(byte[] content) {
        return pack(content, EFFORT);
    }

    private static byte[] pack(byte[] content, int effort) {
        byte[] data = (content.length < LEAST_BYTES_FOR_EFFORT ? LZ4.fastCompressor() : LZ4.highCompressor(effort))
                .compress(content);
        return data.length < content.length ? data : content;
    }

    /** Columns are dense already and are read while the game plays, so they stay as they are unless a quick trial gains much. */
    static byte[] packColumns(byte[] content, boolean tighter) {
        int trial = LZ4.fastCompressor().compress(content).length;
        return trial < content.length - content.length / 8 ? pack(content, tighter ? MORE_EFFORT : EFFORT) : content;
    }

    /**
     * It covers the block's place too, so that a damaged index cannot pass one cell off as another. {@code section} is empty for
     * a block of any other table.
     */
    static long checksum(String section, int layer, CellKey key, int size, byte[] data) {
        CRC32C crc = new CRC32C();
        if (!section.isEmpty()) {
            crc.update(section.getBytes(StandardCharsets.UTF_8));
        }
        crc.update(ByteBuffer.allocate(4 * Integer.BYTES)
                .putInt(layer)
                .putInt(key.x())
                .putInt(key.z())
                .putInt(size)
                .array());
        crc.update(data);
        return crc.getValue();
    }

    static byte[] unpack(Row row, int version, String section, int layer, CellKey key) {
        if (row.data == null || row.checksum != checksum(section, layer, key, row.size, row.data)) {
            throw new DamagedDataException("the checksum does not match");
        }
        return row.data.length == row.size && version >= FileKind.FIRST_WITH_SECTIONS
                ? row.data
                : expand(row.data, row.size);
    }

    private static byte[] expand(byte[] data, int size) {
        try {
            if (size >= 0 && size <= BEST_RATIO * data.length) {
                byte[] content = new byte[size];
                if (LZ4.safeDecompressor().decompress(data, content) == size) {
                    return content;
                }
            }
        } catch (LZ4Exception e) {
            // Reported below, like a wrong size.
        }
        throw new DamagedDataException("a block does not decompress");
    }
}
