package dev.vicinity.internal.file;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;

/** Notices when an open file is written to. One that is deleted or renamed over stays whole for whoever has it open. */
final class Overwrites {
    private final Path path;
    private final String attributes;
    private Map<String, Object> seen;

    /** Make it just before the file is opened. */
    Overwrites(Path path) throws IOException {
        this.path = path.toRealPath();
        // A copy may set the time of the last write back, but not ctime.
        attributes = path.getFileSystem().supportedFileAttributeViews().contains("unix")
                ? "unix:fileKey,size,lastModifiedTime,ctime"
                : "fileKey,size,lastModifiedTime";
        seen = Files.readAttributes(this.path, attributes);
    }

    Path path() {
        return path;
    }

    /** Whether it may have been written to since the last call. */
    boolean poll() {
        try {
            Map<String, Object> now = Files.readAttributes(path, attributes);
            if (now.equals(seen) || !Objects.equals(now.get("fileKey"), seen.get("fileKey"))) {
                return false;
            }
            seen = now;
            return true;
        } catch (IOException deleted) {
            return false;
        }
    }
}
