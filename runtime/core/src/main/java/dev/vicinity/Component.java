package dev.vicinity;

import dev.vicinity.internal.entity.FieldSlots;
import dev.vicinity.internal.entity.Running;
import dev.vicinity.record.InputException;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A handle to one component of an entity. It works whenever the entity stands and has a component of that type. */
public final class Component {
    private final Entity entity;
    private final String type;

    /** Those of the running component that it last led to. */
    private @Nullable FieldSlots slots;

    Component(Entity entity, String type) {
        this.entity = entity;
        this.type = type;
    }

    /** The entity that has it. */
    public Entity entity() {
        return entity;
    }

    /** The name of its type. */
    public String type() {
        return type;
    }

    /** The names of its type's fields, sorted. */
    public Set<String> fields() {
        return entity.kernel.world.types.schema(type).fields();
    }

    /** A {@linkplain dev.vicinity.record.Values stored value}, or null. */
    public @Nullable Object get(String field) {
        FieldSlots own = slots();
        int slot = own == null ? -1 : own.slotOf(field);
        return own != null && slot >= 0
                ? own.get(slot)
                : entity.kernel.world.components.get(entity.live(), type, field);
    }

    /** A field that must hold a number. */
    public double number(String field) {
        FieldSlots own = slots();
        int slot = own == null ? -1 : own.slotOf(field);
        if (own != null && slot >= 0 && !Double.isNaN(own.number(slot))) {
            return own.number(slot);
        }
        if (get(field) instanceof Double number) {
            return number;
        }
        throw InputException.expected("a number", get(field)).in(field);
    }

    /** Takes what {@link dev.vicinity.record.Values#of} takes. Null empties the field, or gives a built-in type's its default. */
    public void set(String field, @Nullable Object value) {
        FieldSlots own = slots();
        int slot = own == null ? -1 : own.slotOf(field);
        if (own == null || slot < 0 || !own.trySet(slot, value)) {
            entity.kernel.world.components.set(entity.writable(), type, field, value);
        }
    }

    /** Has its type's {@linkplain ComponentType#onWake hook} run after so many seconds, whether it stands then or not. It has one timer, which this replaces. */
    public void wakeIn(double seconds) {
        entity.kernel.timers.set(entity.writable(), type, seconds);
    }

    /** Cancels its timer, if it has one. */
    public void cancelWake() {
        entity.kernel.timers.set(entity.writable(), type, null);
    }

    /** What {@link #setLocal} was given since it came to stand, or null. */
    public @Nullable Object local() {
        Running running = running();
        return running == null ? null : running.local;
    }

    /** Keeps any object with a component of the game's own type, for as long as it stands. It is not stored. */
    public void setLocal(@Nullable Object local) {
        Running running = running();
        if (running == null) {
            throw new IllegalStateException("the built-in type " + type + " keeps no local state");
        }
        running.local = local;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Component component && entity.equals(component.entity) && type.equals(component.type);
    }

    @Override
    public int hashCode() {
        return 31 * entity.hashCode() + type.hashCode();
    }

    @Override
    public String toString() {
        return type + " of " + entity;
    }

    private @Nullable Running running() {
        FieldSlots own = slots();
        if (own == null) {
            entity.kernel.world.components.require(entity.live(), type);
        }
        return own == null ? null : own.running();
    }

    /** Null unless the type is the game's own, and the entity has such a component. */
    private @Nullable FieldSlots slots() {
        if (slots != null && slots.running() != null) {
            slots.checkThread();
        } else {
            slots = entity.kernel.world.components.slots(entity.live(), type);
        }
        return slots;
    }
}
