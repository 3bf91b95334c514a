package dev.vicinity.internal.gltf.data;

import static java.util.Objects.requireNonNull;

import com.jme3.asset.AssetNotFoundException;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Values;
import java.io.CharConversionException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads ranges of buffer views for one load, a piece at a time. */
public final class ViewReader implements AutoCloseable {
    private static final int PIECE_BYTES = 1 << 16;

    private static volatile boolean decoderLoaded;

    /** Takes an element from its bytes, which are only there during the call. */
    interface Sink {
        void take(int element, ByteBuffer data, int at);
    }

    private final long storedBytes;
    private final ByteBuffer piece = ByteBuffer.allocate(PIECE_BYTES).order(ByteOrder.LITTLE_ENDIAN);
    private final Map<Integer, ByteBuffer> decoded = new HashMap<>();
    private long decodedBytes;

    /** Kept open between reads, since in an archive to skip from the start is to inflate from the start. */
    private InputStream in = InputStream.nullInputStream();

    private @Nullable Source reading;
    private long position;

    ViewReader(long storedBytes) {
        this.storedBytes = storedBytes;
    }

    /** Refuses a buffer whose file is missing or is shorter than it should be. */
    public static void checkPresent(DataBuffer buffer) {
        try {
            if (buffer.file() != null && !Chunks.holds(requireNonNull(buffer.source()), buffer.length())) {
                throw new EOFException();
            }
        } catch (IOException | AssetNotFoundException e) {
            throw unreadable(buffer, e);
        }
    }

    void read(Accessor.Run run, Sink sink) {
        ByteBuffer whole = decompressed(run.view());
        if (whole != null) {
            for (int i = 0; i < run.count(); i++) {
                sink.take(i, whole, (int) run.offset() + i * run.step());
            }
            return;
        }
        int atOnce = PIECE_BYTES / run.step();
        for (int first = 0; first < run.count(); first += atOnce) {
            int count = Math.min(atOnce, run.count() - first);
            long offset = run.view().offset() + run.offset() + (long) first * run.step();
            fill(run.view().buffer(), offset, (count - 1) * run.step() + run.elementBytes());
            for (int i = 0; i < count; i++) {
                sink.take(first + i, piece, i * run.step());
            }
        }
    }

    private void fill(DataBuffer buffer, long offset, int length) {
        Source source = requireNonNull(buffer.source());
        try {
            if (source.equals(reading)
                    && offset >= position
                    && (source.skipsCheaply() || offset - position < PIECE_BYTES)) {
                in.skipNBytes(offset - position);
            } else {
                in.close();
                in = source.openAt(offset);
                reading = source;
            }
            position = offset + length;
            if (in.readNBytes(piece.array(), 0, length) < length) {
                throw new EOFException();
            }
        } catch (IOException | AssetNotFoundException e) {
            throw unreadable(buffer, e);
        }
    }

    private static InputException unreadable(DataBuffer buffer, Exception cause) {
        String file = buffer.source() instanceof Source.InFile own ? Values.describe(own.name()) : "its data";
        if (cause instanceof AssetNotFoundException) {
            return new InputException("there is no file " + file + ", which holds its " + buffer.place());
        }
        if (cause instanceof EOFException) {
            return Json.damaged(buffer.place(), file + " is cut off before its " + buffer.length() + " bytes");
        }
        return cause instanceof CharConversionException
                ? Json.damaged(buffer.place(), String.valueOf(cause.getMessage()))
                : new InputException(file + " cannot be read: " + cause.getMessage());
    }

    /** Null if the view is to be read from its buffer. A compressed one can only be decoded whole. */
    private @Nullable ByteBuffer decompressed(View view) {
        Compressed data = view.compressed();
        if (data == null || !hasDecoder(view)) {
            return null;
        }
        ByteBuffer known = decoded.get(view.index());
        if (known != null) {
            return known;
        }
        decodedBytes += data.decodedBytes();
        Sizes.checkDecoded("its compressed views", decodedBytes, storedBytes);
        ByteBuffer out = Meshopt.allocate((int) data.decodedBytes());
        decoded.put(view.index(), out);
        ByteBuffer encoded = Meshopt.allocate(data.length());
        try {
            for (long at = 0; at < data.length(); at += PIECE_BYTES) {
                int length = (int) Math.min(PIECE_BYTES, data.length() - at);
                fill(data.buffer(), data.offset() + at, length);
                encoded.put((int) at, piece.array(), 0, length);
            }
            if (!Meshopt.decode(data, encoded, out)) {
                throw Json.damaged(view.place(), "its compressed data cannot be decoded");
            }
            return out;
        } finally {
            Meshopt.free(encoded);
        }
    }

    private static boolean hasDecoder(View view) {
        try {
            if (!decoderLoaded) {
                Meshopt.load();
                decoderLoaded = true;
            }
            return true;
        } catch (LinkageError | UncheckedIOException e) {
            if (view.buffer().source() != null) {
                return false;
            }
            throw new InputException("it needs " + Compressed.EXTENSION + ", whose decoder cannot be loaded (" + e
                    + "). Add LWJGL 3 (jme3-lwjgl3) to the game, or export the file without meshopt compression");
        }
    }

    @Override
    public void close() {
        for (ByteBuffer memory : decoded.values()) {
            Meshopt.free(memory);
        }
        decoded.clear();
        try {
            in.close();
        } catch (IOException e) {
            throw new InputException("it cannot be read: " + e.getMessage());
        }
    }
}
