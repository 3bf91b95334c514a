package dev.vicinity.ground.internal.shape;

import dev.vicinity.internal.callback.Log;
import dev.vicinity.internal.store.StoreException;
import dev.vicinity.record.InputException;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Rows of unsigned 16-bit samples, low byte first. Only the pieces that were asked for lately are in memory. */
final class RawPixels implements Pixels {
    private static final int SAMPLES_IN_A_PIECE = 256;
    private static final int MOST_PIECES = 8192;

    private final String name;
    private final SeekableByteChannel file;
    private final int width;
    private final int height;
    private final Long2ObjectLinkedOpenHashMap<ByteBuffer> pieces = new Long2ObjectLinkedOpenHashMap<>();

    /** With no width the map must be square. */
    RawPixels(Path path, String name, @Nullable Double givenWidth) throws IOException {
        long bytes = Files.size(path);
        long columns = givenWidth == null ? Math.round(Math.sqrt(bytes / 2.0)) : givenWidth.longValue();
        long rows = givenWidth == null ? columns : bytes / (2 * columns);
        if (2 * columns * rows != bytes || rows > Integer.MAX_VALUE) {
            throw new InputException((givenWidth == null
                            ? "expected a square of 16-bit samples, such as " + columns + " by " + columns + " in "
                                    + 2 * columns * columns + " bytes, or else a width"
                            : "expected whole rows of " + columns + " 16-bit samples, a multiple of " + 2 * columns
                                    + " bytes")
                    + ", but it has " + bytes + " bytes");
        }
        this.name = name;
        this.width = (int) columns;
        this.height = (int) rows;
        this.file = Files.newByteChannel(path);
    }

    @Override
    public int width() {
        return width;
    }

    @Override
    public int height() {
        return height;
    }

    @Override
    public synchronized double at(int column, int row) {
        long sample = (long) row * width + column;
        long number = sample / SAMPLES_IN_A_PIECE;
        ByteBuffer piece = pieces.getAndMoveToLast(number);
        if (piece == null) {
            piece = read(
                    number,
                    pieces.size() < MOST_PIECES ? ByteBuffer.allocate(2 * SAMPLES_IN_A_PIECE) : pieces.removeFirst());
            pieces.put(number, piece);
        }
        return piece.getChar(2 * (int) (sample % SAMPLES_IN_A_PIECE)) / (double) Character.MAX_VALUE;
    }

    @Override
    public synchronized void close() {
        try {
            file.close();
        } catch (IOException e) {
            Log.warn("the heightmap " + name + " could not be closed: " + e.getMessage());
        }
    }

    private ByteBuffer read(long number, ByteBuffer into) {
        long start = 2 * number * SAMPLES_IN_A_PIECE;
        into.clear().order(ByteOrder.LITTLE_ENDIAN).limit((int) Math.min(into.capacity(), 2L * width * height - start));
        try {
            file.position(start);
            while (into.hasRemaining()) {
                if (file.read(into) < 0) {
                    throw new EOFException("it has been cut off, and should have " + 2L * width * height + " bytes");
                }
            }
        } catch (IOException e) {
            throw new IllegalStateException(
                    "the heightmap " + name + " cannot be read: " + StoreException.explain(e), e);
        }
        return into;
    }
}
