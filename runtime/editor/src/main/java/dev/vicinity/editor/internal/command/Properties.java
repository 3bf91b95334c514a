package dev.vicinity.editor.internal.command;

import dev.vicinity.authoring.Records;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The commands that change what entities hold. A value of null takes one away. */
public final class Properties {
    private Properties() {}

    public record Rename(List<Long> ids, String name) implements Command {
        @Override
        public String applyTo(Draft draft) {
            List<EntityNode> nodes = draft.nodes(ids);
            String before = Draft.describe(nodes);
            for (EntityNode node : nodes) {
                node.own = new EntityRecord(
                        name, node.own.transform(), node.own.components(), node.own.attributes(), List.of());
            }
            return "Renamed " + before + " to “" + name + "”";
        }
    }

    public record SetKey(long id, @Nullable String key) implements Command {
        @Override
        public String applyTo(Draft draft) {
            EntityNode node = draft.node(id);
            node.own = node.own.withKey(key);
            return key == null
                    ? "Took the key from " + node.describe()
                    : "Gave " + node.describe() + " the key “" + key + "”";
        }
    }

    public record SetAttribute(
            List<Long> ids, String name, @Nullable Object value) implements Command {
        @Override
        public String applyTo(Draft draft) {
            List<EntityNode> nodes = draft.nodes(ids);
            Object stored = draft.linked(value);
            for (EntityNode node : nodes) {
                EntityRecord own = node.own;
                node.own = new EntityRecord(
                        own.name(),
                        own.transform(),
                        own.components(),
                        own.attributes().with(name, stored),
                        List.of());
            }
            return (value == null ? "Removed " : "Set ") + name + " of " + Draft.describe(nodes);
        }
    }

    /** Those that have one of the type keep it as it is. */
    public record AddComponent(List<Long> ids, String type) implements Command {
        @Override
        public String applyTo(Draft draft) {
            List<EntityNode> nodes = draft.nodes(ids);
            Table fields = draft.level.authoring().newComponent(type);
            for (EntityNode node : nodes) {
                node.own = node.own.components().get(type) == null ? node.own.withComponent(type, fields) : node.own;
            }
            return "Added " + type + " to " + Draft.describe(nodes);
        }
    }

    public record RemoveComponent(List<Long> ids, String type) implements Command {
        @Override
        public String applyTo(Draft draft) {
            List<EntityNode> nodes = draft.nodes(ids);
            nodes.forEach(node -> node.own = Records.withComponent(node.own, type, null));
            return "Removed " + type + " from " + Draft.describe(nodes);
        }
    }

    /** Of those that have the component. Null puts the field back to its default. */
    public record SetField(
            List<Long> ids,
            String type,
            String field,
            @Nullable Object value) implements Command {
        @Override
        public String applyTo(Draft draft) {
            List<EntityNode> nodes = draft.nodes(ids);
            Object stored = draft.linked(value);
            for (EntityNode node : nodes) {
                if (node.own.components().get(type) instanceof Table fields) {
                    node.own = node.own.withComponent(
                            type, draft.level.authoring().withField(type, fields, field, stored));
                }
            }
            return (value == null ? "Reset " : "Set ") + type + "." + field + " of " + Draft.describe(nodes);
        }
    }
}
