package dev.vicinity.lua.vm;

import dev.vicinity.lua.compiler.Routine;
import org.luaj.vm2.UpValue;

/** A function written in Lua, with the variables that it has captured. */
final class Closure extends ScriptFunction {
    final Routine routine;
    final UpValue[] upvalues;

    Closure(Machine machine, Routine routine, UpValue[] upvalues) {
        super(machine);
        this.routine = routine;
        this.upvalues = upvalues;
    }
}
