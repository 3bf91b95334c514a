package dev.vicinity.editor.internal.document;

import it.unimi.dsi.fastutil.HashCommon;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.concurrent.TimeUnit;

/** Numbers that tell files apart without reading them. */
public final class FileStamp {
    public static final long ABSENT = 0;

    private FileStamp() {}

    /** It changes whenever the file is written. */
    public static long of(Path file) {
        try {
            BasicFileAttributes about = Files.readAttributes(file, BasicFileAttributes.class);
            long time = about.lastModifiedTime().to(TimeUnit.NANOSECONDS);
            return HashCommon.mix(HashCommon.mix(time) + about.size()) | 1;
        } catch (IOException e) {
            return ABSENT;
        }
    }

    /** Stands for a file's name in the maps that have an entry for every file. */
    public static long ofName(String name) {
        long hash = 0;
        for (int i = 0; i < name.length(); i++) {
            hash = HashCommon.murmurHash3(hash + name.charAt(i));
        }
        return hash;
    }
}
