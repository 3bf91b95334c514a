package dev.vicinity.internal.prefab.note;

import dev.vicinity.internal.codec.DamagedDataException;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.prefab.part.Parts;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A prefab as it was when its copies were made. Its record has no mark of a copy. */
public record Definition(String file, EntityRecord record) {
    private static final String SAME = Builtin.HIDDEN + "same";

    /** Its record, with just a number for each part that a copy in the file has as well. */
    EntityRecord shortenedBy(EntityRecord group) {
        Map<EntityRecord, Integer> numbers = new HashMap<>();
        List<EntityRecord> parts = Parts.of(group);
        IntStream.range(0, parts.size()).forEach(number -> numbers.putIfAbsent(Parts.alone(parts.get(number)), number));
        return Parts.map(record, (number, part) -> {
            Integer twin = numbers.get(Parts.alone(part));
            // The offset is mostly the same for all parts, which compresses.
            return twin == null
                    ? part
                    : EntityRecord.named("")
                            .withComponent(SAME, Table.of(1, twin - number))
                            .withChildren(part.children());
        });
    }

    static Definition restored(String file, EntityRecord shortened, EntityRecord group) {
        List<EntityRecord> parts = Parts.of(group);
        return new Definition(file, Parts.map(shortened, (number, part) -> {
            if (!(part.components().get(SAME) instanceof Table same)) {
                return part;
            }
            if (!(same.get(1) instanceof Double offset) || number + offset < 0 || number + offset >= parts.size()) {
                throw new DamagedDataException("a part of " + file + " is not in its copy");
            }
            return parts.get(number + offset.intValue()).withChildren(part.children());
        }));
    }
}
