package dev.vicinity.lua.api;

import dev.vicinity.lua.binding.Fields;
import dev.vicinity.lua.binding.Read;
import dev.vicinity.option.Tuning;
import dev.vicinity.option.Tuning.Knob;
import dev.vicinity.option.Tuning.Scope;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** Reads a tuning from a table that is shaped as a tuning file is. */
final class Tunings {
    private static final Fields.Shape SECTIONS = new Fields.Shape("field", "version", "world", "layers", "sources");

    private Tunings() {}

    static Tuning read(LuaValue value) {
        if (!value.istable()) {
            throw Read.expected("a path or a table", value);
        }
        Fields sections = SECTIONS.read(value);
        if (sections.get("version", Read::whole, 1L) != 1) {
            throw Read.expected("1", value.get("version")).in("version");
        }
        return sections.get("world", table -> numbers(table, Scope.WORLD, ""), Tuning.EMPTY)
                .overlaidWith(sections.get("layers", table -> byName(table, Scope.LAYER), Tuning.EMPTY))
                .overlaidWith(sections.get("sources", table -> byName(table, Scope.SOURCE), Tuning.EMPTY));
    }

    private static Tuning byName(LuaValue table, Scope scope) {
        Tuning all = Tuning.EMPTY;
        for (Varargs entry = Read.table(table).next(LuaValue.NIL);
                !entry.arg1().isnil();
                entry = table.next(entry.arg1())) {
            if (!(entry.arg1() instanceof LuaString)) {
                throw Read.expected("a name as a key", entry.arg1());
            }
            String name = Read.text(entry.arg1());
            all = all.overlaidWith(Read.named(name, entry.arg(2), numbers -> numbers(numbers, scope, name)));
        }
        return all;
    }

    private static Tuning numbers(LuaValue table, Scope scope, String name) {
        Fields fields = new Fields.Shape("field", scope.fields().toArray(String[]::new)).read(table);
        Tuning tuning = Tuning.EMPTY;
        for (String field : scope.fields()) {
            LuaValue value = fields.get(field, given -> given, LuaValue.NIL);
            Knob knob = new Knob(scope, name, field);
            if (value.raweq(LuaValue.valueOf(Tuning.INHERIT))) {
                tuning = tuning.inheriting(knob);
            } else if (!value.isnil()) {
                tuning = tuning.with(knob, Read.named(field, value, Read::number));
            }
        }
        return tuning;
    }
}
