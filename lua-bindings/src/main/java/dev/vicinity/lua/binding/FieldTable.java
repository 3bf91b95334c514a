package dev.vicinity.lua.binding;

import static java.util.Objects.requireNonNull;

import dev.vicinity.Component;
import dev.vicinity.internal.store.StoreException;
import dev.vicinity.lua.sandbox.ScriptError;
import dev.vicinity.lua.table.ScriptTable;
import dev.vicinity.record.InputException;
import java.lang.ref.WeakReference;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaValue;

/**
 * The table in a script component's field, as scripts hold it. It outlasts a release for as long as a script holds any
 * part of it, and is then the field's table again.
 */
final class FieldTable {
    /** What a write to the table would come to. */
    enum Status {
        LIVE,
        AWAY,
        /** The field has been given another value from outside, as by a restore. */
        OUTDATED,
        /** The script has replaced it, or the component is gone for good, so it is a table like any other. */
        DISOWNED
    }

    /** What an entity's handle knows of the tables that one of its fields has had. */
    static final class History {
        /** How often the script has replaced the field's value. */
        int replacements;

        WeakReference<@Nullable FieldTable> latest = new WeakReference<>(null);
    }

    final Component component;
    final String field;
    final LuaValue root;

    /** Held so that the handle, and with it the history, lasts as long as this does. */
    private final EntityHandle handle;

    private final Context context;
    private final boolean ofProxy;
    private final History history;
    private final int replacementsBefore;

    /** The field's value when the two were last the same. */
    private Object stored;

    /** Whether it has been changed while its entity was away. */
    private boolean unstored;

    /** Whether its component has been found gone for good. */
    private boolean orphaned;

    /** The tables in it, if they have been listed since one of them was last written to. */
    private @Nullable Set<ScriptTable> members;

    FieldTable(Context context, Component component, String field, LuaValue root, Object stored) {
        this.context = context;
        this.component = component;
        this.field = field;
        this.root = root;
        this.stored = stored;
        this.handle = context.handles.of(component.entity());
        this.ofProxy = component.entity().isProxy();
        this.history = handle.history(component.type(), field);
        this.replacementsBefore = history.replacements;
    }

    /** Whether the field still has the value that this table began as, or was last stored as. */
    boolean isCurrent() {
        return isCurrent(component.get(field));
    }

    /** The same, given the field's present value. */
    boolean isCurrent(@Nullable Object now) {
        if (isDisowned() || now == null || !stored.equals(now)) {
            return false;
        }
        // The same object makes the next comparison quick.
        stored = now;
        return true;
    }

    void storeAs(Object value) {
        if (!value.equals(stored)) {
            component.set(field, value);
            stored = value;
        }
    }

    /** Makes it the table of a standing component's field. */
    void install(ScriptState state, boolean readFromField) {
        state.keep(this);
        history.latest = new WeakReference<>(this);
        TableWatch.watch(this, root, readFromField);
    }

    /** The same again, unless it differs from the field, or the field's present table has been changed. */
    private boolean revive(ScriptState state) {
        FieldTable present = state.table(field, component.get(field));
        boolean fits = (unstored ? isCurrent() : hasFieldsValue()) && (present == null || present.hasFieldsValue());
        if (unstored && !fits) {
            Context.LOGGER.warning("a change to a table of " + component + " is dropped: " + field
                    + " was set by other means while it was away");
        }
        unstored = false;
        context.unstoredTables.remove(this);
        if (fits) {
            install(state, false);
        }
        return fits;
    }

    boolean isLive() {
        return hasComponent()
                && component.local() instanceof ScriptState state
                && state.table(field, component.get(field)) == this;
    }

    boolean isDisowned() {
        return orphaned || replacementsBefore != history.replacements;
    }

    /** A table may have been taken out of it since that table was watched. */
    boolean holds(ScriptTable table) {
        if (members == null) {
            members = TableWatch.tablesIn(root);
        }
        return members.contains(table);
    }

    void noteWrite() {
        members = null;
        context.noteUnstoredChange(component);
    }

    boolean isUnstored() {
        return unstored;
    }

    /** It revives the table if it can, and may wait for the disk. */
    Status status() {
        if (isDisowned()) {
            return Status.DISOWNED;
        }
        if (component.entity().exists()) {
            return statusWhileItExists();
        }
        AtomicReference<Status> found = new AtomicReference<>(Status.DISOWNED);
        try {
            context.world.streaming().edit(component.entity(), e -> found.set(statusWhileItExists()));
        } catch (StoreException unreadable) {
            throw Call.refusal(place(), unreadable);
        } catch (IllegalStateException gone) {
            orphaned = true;
            return Status.DISOWNED;
        }
        Status status = requireNonNull(found.get());
        return status == Status.LIVE ? Status.AWAY : status;
    }

    /** Notes a change while it is away, which is stored when it returns or before a file is written. */
    void changeFromAfar() {
        unstored = true;
        context.unstoredTables.add(this);
    }

    void refuseIfOfProxy() {
        if (ofProxy) {
            try {
                component.set(field, stored);
            } catch (IllegalStateException e) {
                throw Call.refusal(place(), e);
            }
        }
    }

    ScriptError refusal(Status status) {
        return new ScriptError(place()
                + (status == Status.AWAY
                        ? "this table belongs to entity " + component.entity().id()
                                + ", which is not standing: change it in streaming.edit, or when it has returned"
                        : "has been set since this table was read; read it again"));
    }

    private Status statusWhileItExists() {
        if (!hasComponent()) {
            return Status.DISOWNED;
        }
        return isLive() || revive(LiveComponent.of(context, component).state()) ? Status.LIVE : Status.OUTDATED;
    }

    private boolean hasComponent() {
        return handle.entity.exists() && handle.entity.hasComponent(component.type());
    }

    private boolean hasFieldsValue() {
        try {
            Object value = ToStored.salvage(root, leftOut -> {});
            if (!value.equals(component.get(field))) {
                return false;
            }
            stored = value;
            return true;
        } catch (InputException tooLarge) {
            return false;
        }
    }

    private String place() {
        return component.type() + "." + field + ": ";
    }
}
