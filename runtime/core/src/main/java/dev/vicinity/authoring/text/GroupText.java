package dev.vicinity.authoring.text;

import dev.vicinity.record.EntityRecord;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One group of an export, with the text that it has there. Its components are of their types' present versions.
 *
 * @param ids of its entities, each parent before its children
 * @param hashedIds those of them that the text does not give. They follow from a hash, and so change with the text
 * @param layer the one that the text names, or null for that of its file
 */
public record GroupText(
        EntityRecord record,
        List<Long> ids,
        Set<Long> hashedIds,
        String text,
        @Nullable String layer) {
    /** The id of its root. */
    public long id() {
        return ids.get(0);
    }
}
