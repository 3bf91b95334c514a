package dev.vicinity.internal.stream.save;

import dev.vicinity.internal.store.StoreException;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A save's cells, from when the store's worker has read them until they are written. Most of a large save waits in a temporary file. */
final class CellSpool implements AutoCloseable {
    private static final long BYTES_IN_MEMORY = 8 << 20;

    /** A cell without its content, if that has a place in the file. */
    private record Item(SaveSnapshot.SavedCell cell, long place, int length) {}

    private final List<Item> items = new ArrayList<>();
    private @Nullable FileChannel file;
    private long bytes;

    void add(SaveSnapshot.SavedCell cell) {
        bytes += cell.content().length;
        if (bytes <= BYTES_IN_MEMORY) {
            items.add(new Item(cell, 0, 0));
            return;
        }
        try {
            if (file == null) {
                file = FileChannel.open(
                        Files.createTempFile("vicinity-checkpoint-", ".tmp"),
                        StandardOpenOption.READ,
                        StandardOpenOption.WRITE,
                        StandardOpenOption.DELETE_ON_CLOSE);
            }
            items.add(new Item(cell.withContent(new byte[0]), file.position(), cell.content().length));
            Channels.newOutputStream(file).write(cell.content());
        } catch (IOException e) {
            throw failure(e);
        }
    }

    void read(int layer, Consumer<SaveSnapshot.SavedCell> reader) {
        items.stream()
                .filter(item -> item.cell.layer() == layer)
                .map(this::whole)
                .forEach(reader);
    }

    @Override
    public void close() {
        try {
            if (file != null) {
                file.close();
            }
        } catch (IOException harmless) {
            // The system deletes the file once the process has ended.
        }
    }

    private SaveSnapshot.SavedCell whole(Item item) {
        if (file == null || item.length == 0) {
            return item.cell;
        }
        try {
            byte[] content = new byte[item.length];
            new DataInputStream(Channels.newInputStream(file.position(item.place))).readFully(content);
            return item.cell.withContent(content);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private static StoreException failure(IOException cause) {
        return new StoreException(
                "the temporary folder cannot hold a copy of the save: " + StoreException.explain(cause), cause);
    }
}
