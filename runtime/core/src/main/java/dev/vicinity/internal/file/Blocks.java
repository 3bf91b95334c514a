package dev.vicinity.internal.file;

import dev.vicinity.internal.codec.DamagedDataException;
import dev.vicinity.internal.space.CellKey;
import java.nio.ByteBuffer;
import java.util.zip.CRC32C;
import net.jpountz.lz4.LZ4Exception;
import net.jpountz.lz4.LZ4Factory;
import org.jspecify.annotations.Nullable;

/** Compression and checksums of a file's blocks. */
final class Blocks {
    private static final LZ4Factory LZ4 = LZ4Factory.safeInstance();

    /** LZ4 cannot do better, so a block that claims more is lying. */
    private static final long BEST_RATIO = 256;

    /** From 1 to 17. More gains next to nothing on records, and slows a bake. */
    private static final int EFFORT = 4;

    /** The thorough compressor sets up 256 kB of tables for each block, which a shorter one does not repay. */
    private static final int LEAST_BYTES_FOR_EFFORT = 256;

    private Blocks() {}

    static byte[] compress(byte[] content) {
        return (content.length < LEAST_BYTES_FOR_EFFORT ? LZ4.fastCompressor() : LZ4.highCompressor(EFFORT))
                .compress(content);
    }

    /** It covers the block's place too, so that a damaged index cannot pass one cell off as another. */
    static long checksum(int layer, CellKey key, int size, byte[] data) {
        CRC32C crc = new CRC32C();
        crc.update(ByteBuffer.allocate(4 * Integer.BYTES)
                .putInt(layer)
                .putInt(key.x())
                .putInt(key.z())
                .putInt(size)
                .flip());
        crc.update(data);
        return crc.getValue();
    }

    static byte[] expand(int layer, CellKey key, int size, long checksum, byte @Nullable [] data) {
        if (data == null || checksum != checksum(layer, key, size, data)) {
            throw new DamagedDataException("the checksum does not match");
        }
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
