package dev.vicinity.editor.internal.document;

import dev.vicinity.authoring.Records;
import dev.vicinity.authoring.text.GroupText;
import dev.vicinity.record.EntityRecord;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A root entity with its descendants, in a cell's file. */
public record Group(String file, String layer, GroupText content) implements Item {
    public long id() {
        return content.id();
    }

    public List<Long> ids() {
        return content.ids();
    }

    public EntityRecord record() {
        return content.record();
    }

    /** Whether its text gives an id. It gives none to a record that was added by hand, nor to a part that a prefab has gained. */
    public boolean gives(long id) {
        return !content.hashedIds().contains(id);
    }

    /** The ids of the descendants that an earlier version lacks. */
    Set<Long> gainedSince(@Nullable Group earlier) {
        Map<Long, String> gained = names();
        Map<Long, String> lost = earlier == null ? new HashMap<>() : earlier.names();
        gained.keySet().removeIf(id -> lost.remove(id) != null || id == id());
        // A part that the prefab has gained has another id in each text of its copy.
        gained.entrySet().removeIf(each -> !gives(each.getKey()) && lost.containsValue(each.getValue()));
        return gained.keySet();
    }

    private Map<Long, String> names() {
        Map<Long, String> names = new HashMap<>();
        Iterator<Long> ids = ids().iterator();
        Records.flat(record()).forEach(entity -> names.put(ids.next(), entity.name()));
        return names;
    }

    @Override
    public Key key() {
        return Key.ofGroup(id());
    }

    @Override
    public String text() {
        return content.text();
    }

    @Override
    public String describe() {
        return describe(record());
    }

    public static String describe(EntityRecord entity) {
        return entity.name().isEmpty() ? "an entity with no name" : "“" + entity.name() + "”";
    }
}
