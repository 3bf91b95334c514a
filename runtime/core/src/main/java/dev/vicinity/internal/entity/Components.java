package dev.vicinity.internal.entity;

import dev.vicinity.info.StopReason;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.component.Schema;
import dev.vicinity.internal.component.Versions;
import dev.vicinity.internal.thread.HoldingThread;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import dev.vicinity.record.Values;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads and changes the components of standing entities. */
public final class Components {
    private final World world;

    /** By type: what writes back the fields that a presenter keeps running. */
    private final Map<String, Consumer<LiveEntity>> refreshers = new HashMap<>();

    private final Map<String, EditRule> editRules = new HashMap<>();

    Components(World world) {
        this.world = world;
    }

    /** Has some work run before a component of that type is read or set. */
    public void refreshWith(String type, Consumer<LiveEntity> writeBack) {
        refreshers.merge(type, writeBack, Consumer::andThen);
    }

    /**
     * No presenter runs for an entity that is only being edited, so a module's rule does to the fields what its presenter would.
     */
    public void completeEditsWith(String type, EditRule rule) {
        editRules.put(type, rule);
    }

    /** What follows from setting fields of a component. */
    public interface EditRule {
        /** Returns further fields to set, or refuses. {@code before} and {@code after} include the defaults. */
        Table further(LiveEntity entity, Table before, Table after, Table given);
    }

    public List<String> list(LiveEntity entity) {
        return entity.components().names().stream()
                .filter(type -> !type.startsWith(Builtin.HIDDEN))
                .toList();
    }

    /** Refuses a type that is not known, unless the entity came from a file with it. */
    public boolean has(LiveEntity entity, String type) {
        if (entity.running(type) == null && (entity.fields(type) == null || type.startsWith(Builtin.HIDDEN))) {
            world.types.schema(type);
            return false;
        }
        return true;
    }

    /** Adds a component, or sets the given fields of the one that is there. */
    public void add(LiveEntity entity, String type, Table given) {
        if (type.equals(Builtin.SOURCE)) {
            for (EntityListener listener : world.listeners) {
                listener.settingSource(entity, given);
            }
        }
        refresh(entity, type);
        Table before = entity.fields(type);
        Table fields = world.types
                .schema(type)
                .setAll(
                        before == null ? world.types.versions.stamped(type, Table.EMPTY) : current(entity, type),
                        given);
        if (!entity.dormant) {
            offer(entity, type, given);
        } else if (before != null && world.types.isOffered(type) && editRules.containsKey(type)) {
            Schema schema = world.types.schema(type);
            fields = schema.setAll(
                    fields,
                    editRules.get(type).further(entity, schema.snapshot(before), schema.snapshot(fields), given));
        }
        put(entity, type, fields);
        if (before == null) {
            announceAddedOrRemoved(entity, type);
            Running added = world.hooks.attach(entity, type);
            if (added != null) {
                world.hooks.start(List.of(added));
            }
        }
    }

    public @Nullable Object get(LiveEntity entity, String type, String field) {
        refresh(entity, type);
        return world.types.schema(type).get(current(entity, type), field);
    }

    public void set(LiveEntity entity, String type, String field, @Nullable Object value) {
        refresh(entity, type);
        Table before = current(entity, type);
        if (value == null) {
            put(entity, type, world.types.schema(type).clear(before, field));
        } else {
            add(entity, type, Table.of(field, value));
        }
    }

    public boolean remove(LiveEntity entity, String type) {
        if (!has(entity, type)) {
            return false;
        }
        Running running = entity.running(type);
        if (running != null) {
            world.hooks.stop(running, StopReason.DESTROYED);
            if (running.removed) {
                return true;
            }
            world.hooks.discard(running);
        }
        put(entity, type, null);
        announceAddedOrRemoved(entity, type);
        return true;
    }

    /** Each component's fields, defaults included, under its type. */
    public Table snapshot(LiveEntity entity) {
        world.hooks.store(entity);
        list(entity).forEach(type -> refresh(entity, type));
        Table.Builder all = new Table.Builder();
        for (String type : list(entity)) {
            Table stored = require(entity, type);
            all.put(
                    type,
                    world.types.isKnown(type) && isCurrent(entity, type)
                            ? world.types.schema(type).snapshot(stored)
                            : stored.with(Versions.FIELD, null));
        }
        return all.build();
    }

    /** Replaces a component's stored fields with no check. Null removes it. */
    public void put(LiveEntity entity, String type, @Nullable Table fields) {
        if (!Objects.equals(fields, entity.fields(type))) {
            entity.setComponents(entity.components().with(type, fields));
            announce(entity, type);
        }
    }

    /** Gives an entity a component that it lacks, with no check. Returns what is to be started, if its type runs anything. */
    public @Nullable Running putNew(LiveEntity entity, String type, Table fields) {
        put(entity, type, fields);
        announceAddedOrRemoved(entity, type);
        return world.hooks.attach(entity, type);
    }

    /** Null unless the entity has a component of that type, and the game has defined it. */
    public @Nullable FieldSlots slots(LiveEntity entity, String type) {
        Running running = entity.running(type);
        if (running != null && running.slots == null) {
            running.slots = new FieldSlots(this, running, world.types.schema(type), require(entity, type));
        }
        return running == null ? null : running.slots;
    }

    boolean isCurrent(LiveEntity entity, String type) {
        return world.types.versions.isCurrent(type, require(entity, type));
    }

    /** This runs the game's code. */
    void migrate(LiveEntity entity, String type) {
        try {
            Table fields = world.types.versions.migrated(type, require(entity, type));
            if (!entity.isGone() && entity.fields(type) != null) {
                put(entity, type, fields);
            }
        } catch (InputException e) {
            throw new IllegalStateException("entity " + entity.id + " " + Values.describe(entity.name()) + ": "
                    + e.getMessage() + ". The component is kept as it is stored, and does not run");
        }
    }

    HoldingThread holder() {
        return world.holder;
    }

    void announce(LiveEntity entity, String type) {
        for (EntityListener listener : world.listeners) {
            listener.componentChanged(entity, type);
        }
    }

    /** Replaces fields that are worked out afresh whenever the entity stands. No listener is told, so its group has not changed. */
    public void putDerived(LiveEntity entity, String type, @Nullable Table fields) {
        entity.setComponents(entity.components().with(type, fields));
    }

    /** Whether an entity has a component of a module's type, and not of one that the game gave that name. */
    public boolean hasOffered(LiveEntity entity, String type) {
        return entity.fields(type) != null && world.types.isOffered(type);
    }

    /** Puts fields back to their defaults, if the entity has a component of that module's type. */
    public void clearOffered(LiveEntity entity, String type, List<String> cleared) {
        if (hasOffered(entity, type)) {
            Table fields = require(entity, type);
            for (String field : cleared) {
                fields = fields.with(field, null);
            }
            put(entity, type, fields);
        }
    }

    public Table require(LiveEntity entity, String type) {
        Table fields = entity.fields(type);
        if (fields == null) {
            throw new IllegalStateException("entity " + entity.id + " has no " + type + " component any more");
        }
        return fields;
    }

    /** Lets the listeners refuse the components of a record that is about to be spawned. */
    public void offer(EntityRecord record) {
        Table components = record.components();
        for (int i = 0; i < components.size(); i++) {
            offer(null, (String) components.keyAt(i), (Table) components.valueAt(i));
        }
        record.children().forEach(this::offer);
    }

    private void refresh(LiveEntity entity, String type) {
        Consumer<LiveEntity> writeBack = refreshers.get(type);
        if (writeBack != null) {
            writeBack.accept(entity);
        }
    }

    private Table current(LiveEntity entity, String type) {
        Table fields = require(entity, type);
        if (!world.types.versions.isCurrent(type, fields)) {
            throw new IllegalStateException("the " + type + " of entity " + entity.id + " has fields of version "
                    + Versions.of(fields) + ", which have not been migrated");
        }
        return fields;
    }

    private void announceAddedOrRemoved(LiveEntity entity, String type) {
        for (EntityListener listener : world.listeners) {
            listener.componentAddedOrRemoved(entity, type);
        }
    }

    private void offer(@Nullable LiveEntity entity, String type, Table given) {
        for (EntityListener listener : world.listeners) {
            listener.checkFields(entity, type, given);
        }
    }
}
