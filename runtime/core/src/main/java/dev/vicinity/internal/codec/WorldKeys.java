package dev.vicinity.internal.codec;

import dev.vicinity.internal.component.Builtin;
import dev.vicinity.record.EntityRecord;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the keys in a group that name an entity in the whole world: the root's, and those of what it carries. */
public final class WorldKeys {
    /** An entity with such a key. Its place in the group counts each parent before its children. */
    public record Keyed(String key, int place, String name) {}

    /** How an encoded table of components spells the type. */
    private static final byte[] TYPE = Builtin.KEY.getBytes(StandardCharsets.ISO_8859_1);

    private WorldKeys() {}

    public static List<Keyed> in(EntityRecord tree, boolean isRoot) {
        if (!tree.anyHas(Builtin.KEY)) {
            return List.of();
        }
        List<Keyed> found = new ArrayList<>(1);
        collect(tree, isRoot, 0, found);
        return found;
    }

    /** It decodes only an entry that has a key. */
    public static List<Keyed> in(LogEntry entry, RecordReader reader) {
        ByteReader body = entry.body();
        return mayBeIn(body.bytes, body.position(), body.position() + entry.bodyLength())
                ? in(reader.group(entry), true)
                : List.of();
    }

    /** The one in an entry that has this key and this id, or null. */
    public static @Nullable Keyed find(LogEntry entry, String key, long id) {
        return in(entry, new RecordReader()).stream()
                .filter(each -> each.key.equals(key) && entry.ids()[each.place] == id)
                .findFirst()
                .orElse(null);
    }

    /** False only if some encoded records have no key. */
    static boolean mayBeIn(byte[] bytes, int start, int end) {
        for (int i = start; i <= end - TYPE.length; i++) {
            if (bytes[i] == TYPE[0] && Arrays.equals(bytes, i, i + TYPE.length, TYPE, 0, TYPE.length)) {
                return true;
            }
        }
        return false;
    }

    private static void collect(EntityRecord record, boolean isRoot, int place, List<Keyed> found) {
        String key = Builtin.worldKeyIn(record.components(), isRoot);
        if (key != null) {
            found.add(new Keyed(key, place, record.name()));
        }
        int next = place + 1;
        for (EntityRecord child : record.children()) {
            collect(child, false, next, found);
            next += child.size();
        }
    }
}
