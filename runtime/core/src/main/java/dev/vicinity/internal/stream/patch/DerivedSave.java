package dev.vicinity.internal.stream.patch;

import dev.vicinity.internal.file.ContentSource;
import dev.vicinity.internal.file.Section;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A save that is made in memory from another, whose name it has, and whose sections unless they are replaced. */
abstract class DerivedSave implements ContentSource {
    final ContentSource original;
    private final Map<Section, byte[]> replaced = new HashMap<>();

    DerivedSave(ContentSource original) {
        this.original = original;
    }

    final void replace(Section section, byte[] bytes) {
        replaced.put(section, bytes);
    }

    @Override
    public final String name() {
        return original.name();
    }

    @Override
    public final byte[] section(Section section) {
        byte[] own = replaced.get(section);
        return own == null ? original.section(section) : own;
    }

    @Override
    public final List<String> structuralFaults() {
        return original.structuralFaults();
    }

    /** The original is closed by whoever opened it. */
    @Override
    public final void close() {}
}
