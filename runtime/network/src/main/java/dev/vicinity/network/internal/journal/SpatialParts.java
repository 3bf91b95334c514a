package dev.vicinity.network.internal.journal;

import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.file.FileKind;
import dev.vicinity.internal.file.SharedBytes;
import dev.vicinity.internal.file.SharedStore;
import dev.vicinity.internal.text.Blob;
import dev.vicinity.record.StorageException;
import java.util.Map;

/** Finds the parts that the captured spatials in a group share, which another process needs to draw it. */
public record SpatialParts(SharedStore store) {
    public Map<String, Blob> neededBy(LogEntry group) {
        try {
            return SharedBytes.areNamedIn(group) ? store.forFile(FileKind.SAVE).neededBy(group) : Map.of();
        } catch (StorageException reportedWhenItFailed) {
            return Map.of();
        }
    }
}
