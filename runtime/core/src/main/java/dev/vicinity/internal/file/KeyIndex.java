package dev.vicinity.internal.file;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.codec.ByteReader;
import dev.vicinity.internal.codec.ByteWriter;
import dev.vicinity.internal.codec.DamagedDataException;
import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.codec.WorldKeys;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.store.KeyHints;
import dev.vicinity.record.Transform;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the entities of a world file by their keys, with one read of a small block however many there are. */
public final class KeyIndex {
    /** An entity of the file, and where its group is. */
    public record Holder(long id, String name, Transform root, int layer, CellKey cell) {}

    /** Collects the keys of a bake. */
    public static final class Writer {
        private final KeyHints hints = new KeyHints();
        private final RecordReader reader = new RecordReader();
        private ByteWriter block = new ByteWriter();
        private long lastHash;

        public void add(List<LogEntry> groups) {
            for (LogEntry group : groups) {
                for (WorldKeys.Keyed each : WorldKeys.in(group, reader)) {
                    hints.add(each.key(), group.ids()[each.place()]);
                }
            }
        }

        /** A world with no key gets no index. */
        public void writeTo(NewFile file) {
            if (hints.size() == 0) {
                return;
            }
            int bits = Math.min(
                    KeyHints.BUCKET_BITS, Long.SIZE - Long.numberOfLeadingZeros(hints.size() / MOST_IN_A_BLOCK));
            file.put(Section.KEY_INDEX, new byte[] {(byte) bits});
            hints.forEach((hash, id) -> {
                if (!blockOf(hash, bits).equals(blockOf(lastHash, bits))) {
                    endBlock(file, bits);
                }
                block.unsigned(block.size() == 0 ? hash : hash - lastHash);
                block.unsigned(id - FIRST_ID);
                lastHash = hash;
            });
            endBlock(file, bits);
        }

        private void endBlock(NewFile file, int bits) {
            file.put(Section.KEY_INDEX, LAYER_OF_BLOCKS, blockOf(lastHash, bits), block.toArray());
            block = new ByteWriter();
        }
    }

    /** On average. */
    private static final int MOST_IN_A_BLOCK = 128;

    private static final int LAYER_OF_BLOCKS = 1;

    /** The first baked id. */
    private static final long FIRST_ID = 1L << 45;

    private final ContentSource file;

    /** How many of a hash's highest bits choose its block; negative if the file has no key. */
    private final int bits;

    /** It is used by whichever thread uses the file. */
    public KeyIndex(ContentSource file) {
        this.file = file;
        byte[] head = file.section(Section.KEY_INDEX);
        bits = head.length == 0 ? -1 : Byte.toUnsignedInt(head[0]);
        if (bits > KeyHints.BUCKET_BITS) {
            throw new DamagedDataException("its index of keys has too many blocks");
        }
    }

    /** Any thread may ask. */
    public boolean isEmpty() {
        return bits < 0;
    }

    /** The ids that may have a key. Now and then one of them has another. */
    public LongList candidates(String key) {
        LongList ids = new LongArrayList(0);
        if (isEmpty()) {
            return ids;
        }
        long wanted = KeyHints.hash(key);
        byte[] block = file.section(Section.KEY_INDEX, LAYER_OF_BLOCKS, blockOf(wanted, bits));
        ByteReader in = new ByteReader(block, 0, block.length);
        for (long hash = 0; in.hasMore() && hash <= wanted; ) {
            hash += in.unsigned();
            long id = FIRST_ID + in.unsigned();
            if (hash == wanted) {
                ids.add(id);
            }
        }
        return ids;
    }

    /** 0 if no entity has the key. */
    public long idOf(String key) {
        Holder holder = holderOf(key);
        return holder == null ? 0 : holder.id;
    }

    public @Nullable Holder holderOf(String key) {
        return holderAmong(candidates(key), key);
    }

    /** The same, for a caller that has the key's {@link #candidates}. */
    public @Nullable Holder holderAmong(LongList candidates, String key) {
        for (long id : candidates) {
            for (int layer = 0; layer < file.header().layers().size(); layer++) {
                CellKey cell = file.cellOf(layer, id);
                for (LogEntry group :
                        cell == null ? List.<LogEntry>of() : file.entriesWith(layer, cell, each -> each == id)) {
                    WorldKeys.Keyed found = WorldKeys.find(group, key, id);
                    if (found != null) {
                        return new Holder(id, found.name(), group.rootTransform(), layer, requireNonNull(cell));
                    }
                }
            }
        }
        return null;
    }

    private static CellKey blockOf(long hash, int bits) {
        return new CellKey((int) (hash >>> (KeyHints.HASH_BITS - bits)), 0);
    }
}
