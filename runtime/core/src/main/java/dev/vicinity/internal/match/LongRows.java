package dev.vicinity.internal.match;

import dev.vicinity.internal.store.StoreException;
import dev.vicinity.internal.store.TemporaryFolder;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A table of longs that grows by rows of zeros. Past a few megabytes it lies in a temporary file, which is mapped. */
final class LongRows implements AutoCloseable {
    private static final int CHUNK_BITS = 14;
    private static final int CHUNK_ROWS = 1 << CHUNK_BITS;
    private static final int CHUNKS_IN_HEAP = 4;

    private final int columns;
    private final List<LongBuffer> chunks = new ArrayList<>();
    private @Nullable FileChannel file;
    private int size;

    LongRows(int columns) {
        this.columns = columns;
    }

    int size() {
        return size;
    }

    /** Returns the new row. */
    int add() {
        if (size >> CHUNK_BITS == chunks.size()) {
            chunks.add(chunks.size() < CHUNKS_IN_HEAP ? LongBuffer.allocate(columns * CHUNK_ROWS) : mapChunk());
        }
        size = Math.incrementExact(size);
        return size - 1;
    }

    long get(int row, int column) {
        return chunks.get(row >> CHUNK_BITS).get(place(row, column));
    }

    void set(int row, int column, long value) {
        chunks.get(row >> CHUNK_BITS).put(place(row, column), value);
    }

    @Override
    public void close() {
        chunks.clear();
        try (FileChannel closing = file) {
            if (closing != null) {
                // The mappings last until they are collected, and would keep the disk's space for so long.
                closing.truncate(0);
            }
        } catch (IOException stillMapped) {
            // Windows frees the space with the mappings.
        }
    }

    private static int place(int row, int column) {
        return (column << CHUNK_BITS) + (row & (CHUNK_ROWS - 1));
    }

    private LongBuffer mapChunk() {
        try {
            if (file == null) {
                // The system deletes it even if the process is killed.
                file = FileChannel.open(
                        Path.of(System.getProperty("java.io.tmpdir"), "vicinity-rows-" + UUID.randomUUID()),
                        StandardOpenOption.CREATE_NEW,
                        StandardOpenOption.READ,
                        StandardOpenOption.WRITE,
                        StandardOpenOption.DELETE_ON_CLOSE);
            }
            // Writing the zeros claims the space. A full disk would otherwise be a fault in the midst of a store to
            // memory.
            long start = file.position();
            ByteBuffer zeros = ByteBuffer.allocate(CHUNK_ROWS * Long.BYTES);
            for (int column = 0; column < columns; column++) {
                for (zeros.clear(); zeros.hasRemaining(); ) {
                    file.write(zeros);
                }
            }
            return file.map(FileChannel.MapMode.READ_WRITE, start, file.position() - start)
                    .order(ByteOrder.nativeOrder())
                    .asLongBuffer();
        } catch (IOException e) {
            throw new StoreException(TemporaryFolder.unwritable() + ": " + StoreException.explain(e), e);
        }
    }
}
