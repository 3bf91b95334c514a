package dev.vicinity.internal.stream.overlay;

import dev.vicinity.internal.codec.LogEntry;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;

/** What one cell holds over the world file, or the part of that which has changed: an entry or a tombstone for each root. */
public final class Overlay {
    public final Long2ObjectMap<LogEntry> entries = new Long2ObjectLinkedOpenHashMap<>(2);

    private boolean whole;
    private boolean generated;

    /** Changes to some groups, which leave the others as they are. */
    public static Overlay ofSome() {
        return new Overlay();
    }

    /** All that a cell holds. If it is {@code generated}, that includes what its generator made. */
    public static Overlay ofAll(boolean generated) {
        Overlay overlay = new Overlay();
        overlay.whole = true;
        overlay.generated = generated;
        return overlay;
    }

    public boolean isWhole() {
        return whole;
    }

    public boolean isGenerated() {
        return generated;
    }

    public boolean isEmpty() {
        return entries.isEmpty() && !generated;
    }

    public void put(LogEntry entry) {
        entries.put(entry.rootId(), entry);
    }

    /** Takes in what has changed since. */
    public Overlay add(Overlay later) {
        if (later.whole) {
            entries.clear();
            whole = true;
            generated = later.generated;
        }
        later.entries.values().forEach(this::put);
        return this;
    }

    public Overlay copy() {
        return new Overlay().add(this);
    }
}
