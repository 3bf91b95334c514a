package dev.vicinity.lua.binding;

import dev.vicinity.Component;
import dev.vicinity.Entity;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaValue;

/** An entity, as scripts hold it. */
public final class EntityHandle extends Handle {
    private record Field(String type, String name) {}

    private static final List<String> PROPERTIES = List.of(
            "name",
            "position",
            "rotation",
            "scale",
            "parent",
            "replicated",
            "id",
            "key",
            "worldPosition",
            "children",
            "exists",
            "active",
            "visible",
            "proxy",
            "destroy",
            "attribute",
            "component");

    private static final Methods<EntityHandle> ATTRIBUTE = new Methods<EntityHandle>("attribute")
            .action("set", 2, (self, call) -> self.setAttribute(call.get("key", Read::text), call.raw()))
            .query("get", 1, (self, call) -> self.attribute(call.get("key", Read::text)))
            .action("remove", 1, (self, call) -> self.setAttribute(call.get("key", Read::text), NIL))
            .query(
                    "list",
                    0,
                    (self, call) -> self.context.toLua(self.entity.attributes().names()));

    private static final Methods<EntityHandle> COMPONENT = new Methods<EntityHandle>("component")
            .query(
                    "add",
                    2,
                    (self, call) -> self.add(
                            call.get("type", Read::text), call.optional("fields", ToStored::fields, Table.EMPTY)))
            .query("get", 1, (self, call) -> self.context.toLua(self.entity.component(call.get("type", Read::text))))
            .query("has", 1, (self, call) -> valueOf(self.entity.hasComponent(call.get("type", Read::text))))
            .query("remove", 1, (self, call) -> valueOf(self.remove(call.get("type", Read::text))))
            .query("list", 0, (self, call) -> self.context.toLua(self.entity.componentTypes()));

    final Entity entity;
    private @Nullable Map<String, LiveComponent> representatives;

    private @Nullable Map<Field, FieldTable.History> histories;

    EntityHandle(Context context, Entity entity) {
        super(context, "entity", entity);
        this.entity = entity;
    }

    /** The table that stands for a component in weak tables, where it thereby stays for as long as this handle. */
    LiveComponent representative(String type, LiveComponent candidate) {
        if (representatives == null) {
            representatives = new HashMap<>();
        }
        return representatives.computeIfAbsent(type, unused -> candidate);
    }

    FieldTable.History history(String type, String field) {
        if (histories == null) {
            histories = new HashMap<>();
        }
        return histories.computeIfAbsent(new Field(type, field), unused -> new FieldTable.History());
    }

    /** The script has replaced a field's value, so the tables that it has had are tables like any other. */
    void disown(String type, String field) {
        FieldTable.History history = histories == null ? null : histories.get(new Field(type, field));
        if (history != null) {
            history.replacements++;
        }
    }

    @Override
    protected @Nullable LuaValue read(String property) {
        return switch (property) {
            case "id" -> context.toLua(entity.id());
            case "key" -> context.toLua(entity.key());
            case "exists" -> valueOf(entity.exists());
            case "active" -> valueOf(entity.isActive());
            case "visible" -> valueOf(entity.isVisible());
            case "proxy" -> valueOf(entity.isProxy());
            case "name" -> context.toLua(entity.name());
            case "position" -> Vectors.toLua(entity.position());
            case "rotation" -> Vectors.toLua(entity.rotation());
            case "scale" -> Vectors.toLua(entity.scale());
            case "worldPosition" -> Vectors.toLua(entity.worldPosition());
            case "parent" -> context.toLua(entity.parent());
            case "children" -> context.toLua(entity.children());
            case "replicated" -> valueOf(entity.isReplicated());
            case "attribute" -> ATTRIBUTE.tableOf(this);
            case "component" -> COMPONENT.tableOf(this);
            case "destroy" ->
                Call.function("destroy", 0, this::equals, call -> {
                    entity.destroy();
                    return NONE;
                });
            default -> null;
        };
    }

    @Override
    protected boolean write(String property, LuaValue value) {
        switch (property) {
            case "name" -> entity.setName(Read.named(property, value, Read::text));
            case "position" -> entity.setPosition(Read.named(property, value, Vectors::position));
            case "rotation" -> entity.setRotation(Read.named(property, value, Vectors::rotation));
            case "scale" -> entity.setScale(Read.named(property, value, Vectors::scale));
            case "parent" -> entity.setParent(value.isnil() ? null : Read.named(property, value, Read::entity));
            case "replicated" -> entity.setReplicated(Read.named(property, value, Read::flag));
            default -> {
                return false;
            }
        }
        return true;
    }

    @Override
    void checkWriteInto(String property) {
        if (property.equals("rotation")) {
            throw new InputException("reads back as a quaternion, so assign a whole one, as in rotation = { y = 90 }")
                    .in(property);
        }
    }

    @Override
    protected List<String> properties() {
        return PROPERTIES;
    }

    private void setAttribute(String key, LuaValue value) {
        entity.setAttribute(key, value.isnil() ? null : Read.named(key, value, ToStored::value));
    }

    private LuaValue attribute(String key) {
        return DiscardedCopy.orCopy(context, entity.attribute(key), "attribute.get", "change the copy, then set it");
    }

    private boolean remove(String type) {
        boolean had = entity.removeComponent(type);
        if (histories != null && !(entity.exists() && entity.hasComponent(type))) {
            histories.keySet().stream()
                    .filter(field -> field.type.equals(type))
                    .forEach(field -> disown(type, field.name));
        }
        return had;
    }

    private LuaValue add(String type, Table fields) {
        boolean wasThere = entity.hasComponent(type);
        Component added;
        try {
            added = entity.addComponent(type, fields);
        } catch (InputException e) {
            throw e.in(type);
        }
        if (wasThere) {
            fields.names().forEach(field -> disown(type, field));
        }
        return context.toLua(added);
    }
}
