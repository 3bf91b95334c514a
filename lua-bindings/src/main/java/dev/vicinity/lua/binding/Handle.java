package dev.vicinity.lua.binding;

import dev.vicinity.lua.table.Dependents;
import dev.vicinity.lua.table.Owner;
import dev.vicinity.record.InputException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaUserdata;
import org.luaj.vm2.LuaValue;

/** A Java object that scripts hold, with named properties. Two handles to equal objects are equal, as keys too. */
abstract class Handle extends LuaUserdata implements Owner {
    private final String kind;
    private final Dependents dependents = new Dependents();

    Handle(String kind, Object target) {
        super(target);
        this.kind = kind;
    }

    /** Null if there is no such property. */
    abstract @Nullable LuaValue read(String property);

    /** Returns false if there is no such property, or if it is read-only. */
    abstract boolean write(String property, LuaValue value);

    abstract List<String> properties();

    @Override
    public final LuaValue get(LuaValue key) {
        try {
            LuaValue value = read(Read.text(key));
            if (value == null) {
                throw InputException.unknown("field", Read.text(key), properties());
            }
            return value;
        } catch (InputException e) {
            throw Call.refusal("", e.in(kind));
        } catch (IllegalStateException e) {
            throw Call.refusal(kind + "." + key + ": ", e);
        }
    }

    @Override
    public final void set(LuaValue key, LuaValue value) {
        try {
            String property = Read.text(key);
            if (!write(property, value)) {
                throw properties().contains(property)
                        ? new InputException("cannot be set").in(property)
                        : InputException.unknown("field", property, properties());
            }
        } catch (InputException e) {
            throw Call.refusal("", e.in(kind));
        } catch (IllegalStateException e) {
            throw Call.refusal(kind + "." + key + ": ", e);
        }
    }

    @Override
    public final Dependents dependents() {
        return dependents;
    }
}
