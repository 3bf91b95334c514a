package dev.vicinity.authoring.text;

import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.EntityRef;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes the records of one export, a file or a group at a time. One thread at a time uses it. What is wrong with a text
 * is an {@code InputException} that names the file and the line.
 */
public interface ExportCodec {
    /** A text has fields of an earlier version, which only the thread that holds the world can convert. */
    final class NeedsMigration extends RuntimeException {
        /** It has no stack, since it is no fault. */
        public NeedsMigration() {
            super(null, null, false, false);
        }
    }

    /** {@code name} is the file's path in the export. */
    CellText readCell(String name, byte[] bytes);

    /** One group, as it would be read in that file. Its root has the id {@code root}, unless the text gives it one. */
    GroupText readGroup(String name, String text, long root);

    /** The line of a group that has those ids. The outlines of its copies must be in the export before it can be read. */
    String write(EntityRecord record, List<Long> ids);

    /** What a group adds to {@code bytesResident}. */
    int bytesOf(GroupText group);

    /** The files of {@code _parts} that a group's line names, by their paths in the export. */
    Map<String, String> outlinesOf(EntityRecord record);

    /** A new copy of a prefab. */
    EntityRecord prefab(String file);

    /** The file of a prefab that has a tree. References to anything outside the tree are left out. */
    String writePrefab(EntityRecord record, List<Long> ids);

    /** The key or name that a reference was written with, or null if that was an id. */
    @Nullable
    String nameOf(EntityRef reference);

    /** A stored value as JSON. */
    String writeValue(Object value);

    /** The stored value of some JSON. */
    Object readValue(String json);
}
