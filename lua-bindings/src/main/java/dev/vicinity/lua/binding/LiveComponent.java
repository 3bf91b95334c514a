package dev.vicinity.lua.binding;

import static java.util.Objects.requireNonNull;

import dev.vicinity.Component;
import dev.vicinity.internal.entity.FieldSlots;
import dev.vicinity.lua.sandbox.ScriptError;
import dev.vicinity.lua.sandbox.Text;
import dev.vicinity.lua.table.HostTable;
import dev.vicinity.lua.value.SharedNames;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaBoolean;
import org.luaj.vm2.LuaNumber;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** A component as a table whose fields are the component's own. For a script component it is {@code self}. */
public final class LiveComponent extends HostTable {
    private static final LuaValue ENTITY = SharedNames.of("entity");

    private static final LuaValue WAKE_IN = SharedNames.of("wakeIn");

    private final Context context;
    private final Component component;
    private final boolean scripted;
    private final Set<String> fields;

    /** For a script component, its fields by their keys, which saves decoding a key at each use. */
    private final @Nullable FieldKeys scriptFields;

    private final EntityHandle entity;
    private final @Nullable ComponentMethods methods;

    /** Those of the running component that it last led to. */
    private @Nullable FieldSlots slots;

    private LiveComponent(Context context, Component component) {
        this.context = context;
        this.component = component;
        this.scriptFields = context.scriptFields(component.type());
        this.scripted = scriptFields != null;
        this.fields = component.fields();
        this.methods = context.methodsOf(component.type());
        this.entity = context.handles.of(component.entity());
    }

    /** The same table for as long as a script component stands. */
    public Component component() {
        return component;
    }

    static LiveComponent of(Context context, Component component) {
        // A start hook may have destroyed what was just added.
        boolean stands = component.entity().exists() && component.entity().hasComponent(component.type());
        if (stands && component.local() instanceof ScriptState state) {
            return state.self;
        }
        LiveComponent made = new LiveComponent(context, component);
        if (stands && made.scripted) {
            component.setLocal(new ScriptState(made));
        }
        return made;
    }

    @Override
    public @Nullable LuaValue tryGet(LuaValue key) {
        FieldSlots own = slots();
        if (own == null || scriptFields == null || !(key instanceof LuaString name)) {
            return null;
        }
        int slot = scriptFields.slotOf(name);
        if (slot < 0) {
            return ENTITY.raweq(name) ? entity : local(locals(own), name);
        }
        double number = own.number(slot);
        if (!Double.isNaN(number)) {
            return valueOf(number);
        }
        Object value = own.get(slot);
        return value instanceof Table ? null : context.toLua(value);
    }

    @Override
    public boolean trySet(LuaValue key, LuaValue value) {
        FieldSlots own = slots();
        if (own == null || scriptFields == null || !(key instanceof LuaString name)) {
            return false;
        }
        int slot = scriptFields.slotOf(name);
        if (slot < 0) {
            // A new key is checked for being a misspelt field.
            boolean known = !locals(own).rawget(name).isnil();
            if (known) {
                locals(own).rawset(name, value);
            }
            return known;
        }
        boolean done = value instanceof LuaNumber number
                ? own.trySet(slot, number.todouble())
                : (value instanceof LuaBoolean || value instanceof LuaString)
                        && own.trySet(slot, ToStored.value(value));
        if (done) {
            entity.disown(component.type(), scriptFields.nameAt(slot));
        }
        return done;
    }

    /** Null unless it is a script component that stands, and whose keys are all its own. */
    private @Nullable FieldSlots slots() {
        if (slots == null || slots.running() == null) {
            slots = scripted && methods == null ? context.slots(component) : null;
        }
        return slots;
    }

    private LuaTable locals(FieldSlots own) {
        return (requireNonNull(own.running()).local instanceof ScriptState state ? state : state()).locals;
    }

    @Override
    public LuaValue rawget(LuaValue key) {
        if (ENTITY.raweq(key)) {
            return entity;
        }
        LuaValue method = methods != null && key instanceof LuaString name
                ? methods.find(component, this, Text.toJava(name))
                : null;
        if (method != null) {
            return method;
        }
        try {
            String field = field(key);
            return field == null ? local(state().locals, key) : read(field);
        } catch (InputException | IllegalStateException e) {
            throw refusal(e);
        }
    }

    @Override
    public void rawset(LuaValue key, LuaValue value) {
        try {
            if (ENTITY.raweq(key)) {
                throw new InputException("cannot be set").in("entity");
            }
            String field = field(key);
            if (field == null) {
                setLocal(key, value);
            } else {
                write(field, value);
            }
        } catch (InputException | IllegalStateException e) {
            throw refusal(e);
        }
    }

    @Override
    public int rawlen() {
        try {
            return scripted ? state().locals.rawlen() : 0;
        } catch (IllegalStateException e) {
            throw refusal(e);
        }
    }

    /** The fields in order, and then the other keys. */
    @Override
    public Varargs next(LuaValue key) {
        String after = key.isnil() ? null : field(key);
        if (key.isnil() || after != null) {
            for (String field : fields) {
                LuaValue value = after == null || field.compareTo(after) > 0 ? rawget(Text.toLua(field)) : NIL;
                if (!value.isnil()) {
                    return varargsOf(Text.toLua(field), value);
                }
            }
        }
        return scripted ? state().locals.next(after == null ? key : NIL) : NIL;
    }

    @Override
    public LuaValue representative() {
        return entity.representative(component.type(), this);
    }

    @Override
    public boolean raweq(LuaValue other) {
        return equals(other);
    }

    @Override
    public boolean eq_b(LuaValue other) {
        return equals(other);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof LiveComponent live && component.equals(live.component);
    }

    @Override
    public int hashCode() {
        return component.hashCode();
    }

    @Override
    public String tojstring() {
        return component.toString();
    }

    /** The field that a key names; null for another key, which only a script component may have. */
    private @Nullable String field(LuaValue key) {
        if (scriptFields != null) {
            return scriptFields.nameOf(key);
        }
        if (!(key instanceof LuaString string)) {
            throw Read.expected("a field's name", key);
        }
        String name = Text.toJava(string);
        if (!fields.contains(name)) {
            throw InputException.unknown("field", name, fields);
        }
        return name;
    }

    /** A script's own key wins over the built-in one. */
    private LuaValue local(LuaTable locals, LuaValue key) {
        LuaValue value = locals.rawget(key);
        if (!value.isnil() || !WAKE_IN.raweq(key)) {
            return value;
        }
        return Call.function(component.type() + ".wakeIn", 1, this::equals, call -> {
            LuaValue seconds = call.raw();
            if (seconds.isnil()) {
                component.cancelWake();
            } else {
                component.wakeIn(Read.named("seconds", seconds, Read::number));
            }
            return NONE;
        });
    }

    private void setLocal(LuaValue key, LuaValue value) {
        LuaTable locals = state().locals;
        if (key instanceof LuaString name
                && !value.isfunction()
                && locals.rawget(key).isnil()) {
            context.misspeltFields.note(component.type(), Text.toJava(name), fields);
        }
        locals.rawset(key, value);
    }

    private LuaValue read(String field) {
        Object stored = component.get(field);
        if (!(stored instanceof Table)) {
            return context.toLua(stored);
        }
        if (!scripted) {
            return writeThrough(field, stored);
        }
        context.unstoredTables.revive(component);
        ScriptState state = state();
        FieldTable table = state.table(field, stored);
        if (table == null) {
            LuaValue copy = context.toLua(stored);
            table = entity.history(component.type(), field).latest.get();
            if (table == null || !table.isCurrent() || !TableWatch.isLike(table, copy)) {
                table = new FieldTable(context, component, field, copy, stored);
            }
            table.install(state, true);
        }
        return table.root;
    }

    /** A table that was read before the field was last set would undo that, so it refuses changes. */
    private LuaValue writeThrough(String field, Object stored) {
        AtomicReference<@Nullable Object> known = new AtomicReference<>(stored);
        return WriteThrough.of(context, stored, table -> {
            try {
                if (!Objects.equals(known.get(), component.get(field))) {
                    throw new InputException("has been set since this table was read; read it again").in(field);
                }
                write(field, table);
                known.set(component.get(field));
            } catch (InputException | IllegalStateException e) {
                throw refusal(e);
            }
        });
    }

    private void write(String field, LuaValue value) {
        Object stored = value.isnil() ? null : Read.named(field, value, ToStored::value);
        component.set(field, stored);
        if (scripted) {
            entity.disown(component.type(), field);
            if (stored instanceof Table) {
                new FieldTable(context, component, field, value, stored).install(state(), false);
            }
        }
    }

    ScriptState state() {
        if (component.local() instanceof ScriptState state) {
            return state;
        }
        ScriptState state = new ScriptState(this);
        component.setLocal(state);
        return state;
    }

    private ScriptError refusal(RuntimeException cause) {
        return cause instanceof InputException input
                ? Call.refusal("", input.in(component.type()))
                : Call.refusal(component.type() + ": ", cause);
    }
}
