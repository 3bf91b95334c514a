package dev.vicinity.internal.json;

import dev.vicinity.internal.file.ContentFile;
import dev.vicinity.internal.file.Section;
import it.unimi.dsi.fastutil.longs.LongAVLTreeSet;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import it.unimi.dsi.fastutil.longs.LongSortedSet;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.nio.file.Path;

/**
 * The fingerprints of the files that were changed, added or deleted in the exports that a bake read. The world file keeps
 * them, so that exporting it over those edits is known to lose nothing.
 */
public final class HandEdits {
    private final LongSortedSet fingerprints = new LongAVLTreeSet();

    static HandEdits bakedInto(ContentFile world) {
        HandEdits edits = new HandEdits();
        LongBuffer all = ByteBuffer.wrap(world.section(Section.HAND_EDITS)).asLongBuffer();
        while (all.hasRemaining()) {
            edits.fingerprints.add(all.get());
        }
        return edits;
    }

    /** Empty if nothing was edited. */
    public byte[] encode() {
        ByteBuffer block = ByteBuffer.allocate(fingerprints.size() * Long.BYTES);
        fingerprints.forEach((long fingerprint) -> block.putLong(fingerprint));
        return block.array();
    }

    /** Call it before the files are read, so that an edit made during the bake does not pass for baked. */
    void addThoseIn(Path folder) throws IOException {
        Written written = new Written(folder);
        LongSet deleted = new LongOpenHashSet(written.names());
        Layout.forEachBaked(folder, name -> {
            deleted.remove(Fingerprints.ofName(name));
            long text = Fingerprints.of(name, folder.resolve(name));
            if (!written.hasText(text)) {
                fingerprints.add(text);
            }
        });
        fingerprints.addAll(deleted);
    }

    boolean has(long fingerprint) {
        return fingerprints.contains(fingerprint);
    }
}
