package dev.vicinity.internal.file;

import dev.vicinity.record.DamagedFileException;
import dev.vicinity.record.IncompatibleFileException;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Values;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The two kinds of lasting file. Each is told by its SQLite header, so no other file is ever opened as a database. */
public enum FileKind {
    WORLD("world file", 0x56696357, 2048),
    SAVE("save", 0x56696353, 1024);

    /** The newest format, in the header's {@code user_version}. */
    public static final int VERSION = 3;

    /** Earlier versions number their sections, compress every block, and keep a world's cells as entries. */
    static final int FIRST_WITH_SECTIONS = 3;

    private static final byte[] SQLITE = "SQLite format 3\0".getBytes(StandardCharsets.US_ASCII);
    private static final String LEFT = ", and is left as it is";
    static final int HEADER_BYTES = 100;
    private static final int PAGE_SIZE_AT = 16;
    private static final int PAGE_COUNT_AT = 28;
    private static final int VERSION_AT = 60;
    private static final int APPLICATION_AT = 68;

    final int applicationId;
    final String label;

    /** Each page of a block is a system call to read, and each block leaves up to half a page empty. Saves are mostly small. */
    final int pageBytes;

    FileKind(String label, int applicationId, int pageBytes) {
        this.label = label;
        this.applicationId = applicationId;
        this.pageBytes = pageBytes;
    }

    /** Null for any other file, and for one that is missing or cannot be read. */
    public static @Nullable FileKind of(Path path) {
        try {
            return Files.isRegularFile(path) ? of(readHeader(path)) : null;
        } catch (IOException e) {
            return null;
        }
    }

    static InputException refusal(Path path, String problem) {
        return new InputException(Values.describe(String.valueOf(path.getFileName())) + " " + problem);
    }

    static InputException damage(Path path, String problem) {
        return new DamagedFileException(refusal(path, problem).getMessage());
    }

    static InputException tooNew(Path path, String problem) {
        return new IncompatibleFileException(refusal(path, problem).getMessage());
    }

    /** Returns the file's version. */
    int checkReadable(Path path) throws IOException {
        if (!Files.exists(path)) {
            throw refusal(path, "does not exist (looked for " + path + ")");
        }
        return checkReadable(path, headerOf(path, ""), Files.size(path));
    }

    int checkReadable(Path path, ByteBuffer header, long size) {
        checkKind(path, header, "");
        int pageSize = Short.toUnsignedInt(header.getShort(PAGE_SIZE_AT));
        long whole = Integer.toUnsignedLong(header.getInt(PAGE_COUNT_AT)) * pageSize;
        if (size < whole) {
            throw damage(path, "is cut off: it has " + size + " of its " + whole + " bytes");
        }
        return header.getInt(VERSION_AT);
    }

    public void checkReplaceable(Path path) throws IOException {
        if (Files.exists(path) && !(Files.isRegularFile(path) && Files.size(path) == 0)) {
            int version = checkKind(path, headerOf(path, LEFT), LEFT).getInt(VERSION_AT);
            List<String> unknown = version < FIRST_WITH_SECTIONS ? List.of() : ContentFile.unknownSections(path, this);
            if (!unknown.isEmpty()) {
                throw tooNew(path, SectionList.needsNewer(unknown) + LEFT);
            }
        }
    }

    private static ByteBuffer readHeader(Path path) throws IOException {
        try (InputStream in = Files.newInputStream(path)) {
            return ByteBuffer.wrap(in.readNBytes(HEADER_BYTES));
        }
    }

    private static @Nullable FileKind of(ByteBuffer header) {
        boolean isDatabase =
                header.limit() == HEADER_BYTES && header.slice(0, SQLITE.length).equals(ByteBuffer.wrap(SQLITE));
        return Arrays.stream(values())
                .filter(kind -> isDatabase && kind.applicationId == header.getInt(APPLICATION_AT))
                .findFirst()
                .orElse(null);
    }

    private static ByteBuffer headerOf(Path path, String consequence) throws IOException {
        if (!Files.isRegularFile(path)) {
            throw refusal(path, "is not a file" + consequence);
        }
        return readHeader(path);
    }

    private ByteBuffer checkKind(Path path, ByteBuffer header, String consequence) {
        FileKind found = of(header);
        if (found != this) {
            throw damage(
                    path,
                    (found == null ? "is not a Vicinity " + label : "is a " + found.label + ", not a " + label)
                            + consequence);
        }
        int version = header.getInt(VERSION_AT);
        if (version < 1) {
            throw damage(path, "is damaged: it has no format version" + consequence);
        }
        if (version > VERSION) {
            throw tooNew(
                    path,
                    "has format version " + version + ", which needs a newer Vicinity: this one reads up to version "
                            + VERSION + consequence);
        }
        return header;
    }
}
