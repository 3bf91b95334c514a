package dev.vicinity.editor.document;

import dev.vicinity.authoring.GroupText;
import dev.vicinity.record.EntityRecord;
import java.util.List;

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
