package dev.vicinity.internal.file;

import dev.vicinity.internal.text.Blob;
import java.util.Map;

/** Holds what captured spatials share, between the files that are read and those that are written. */
public interface SharedStore {
    /** Makes a file's parts readable, and changes none that is known. */
    void offer(Map<String, Blob> parts);

    void open(Map<String, Blob> ofWorld);

    void restore(Map<String, Blob> ofSave);

    /** Once the standing groups have been collected. It throws if one of them could not be stored. */
    SharedBytes forFile(FileKind kind);
}
