package dev.vicinity.lua.binding;

import dev.vicinity.lua.table.Dependents;
import dev.vicinity.lua.table.Owner;
import dev.vicinity.record.InputException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaUserdata;
import org.luaj.vm2.LuaValue;

/** A Java object that scripts hold, with named properties. Two handles to equal objects are equal, as keys too. */
public abstract class Handle extends LuaUserdata implements Owner {
    final Context context;
    private final String kind;
    private final Dependents dependents = new Dependents();

    protected Handle(Context context, String kind, Object target) {
        super(target);
        this.context = context;
        this.kind = kind;
    }

    /** Null if there is no such property. */
    protected abstract @Nullable LuaValue read(String property);

    /** Returns false if there is no such property, or if it is read-only. */
    protected abstract boolean write(String property, LuaValue value);

    protected abstract List<String> properties();

    /** Refuses a property of which no part can be set alone. */
    void checkWriteInto(String property) {}

    @Override
    public final LuaValue get(LuaValue key) {
        try {
            String property = Read.text(key);
            LuaValue value = read(property);
            if (value == null) {
                throw InputException.unknown("field", property, properties());
            }
            if (value instanceof LuaTable && context.sandbox.isReadingToAssignInto()) {
                checkWriteInto(property);
                return new AssignedPart(key);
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

    /** What {@code e.position} is in {@code e.position.x = 5}, where a copy would lose the write. No script can hold it. */
    private final class AssignedPart extends LuaUserdata {
        private final LuaValue property;

        AssignedPart(LuaValue property) {
            super(property);
            this.property = property;
        }

        @Override
        public void set(LuaValue key, LuaValue value) {
            LuaValue copy = Handle.this.get(property);
            copy.rawset(key, value);
            Handle.this.set(property, copy);
        }
    }
}
