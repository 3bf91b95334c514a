package dev.vicinity.lua.compiler;

import java.util.Arrays;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Prototype;

/** A compiled function that knows its file. */
public final class Routine extends Prototype {
    public final String file;

    /** For each instruction that reads a name from a table, the place at which it last found that. */
    public final int[] places;

    Routine(Prototype from, String file, Literals literals) {
        this.file = file;
        code = from.code;
        places = new int[code.length];
        k = Arrays.stream(from.k).map(literals::resolve).toArray(LuaValue[]::new);
        p = Arrays.stream(from.p)
                .map(inner -> new Routine(inner, file, literals))
                .toArray(Prototype[]::new);
        lineinfo = from.lineinfo;
        locvars = from.locvars;
        upvalues = from.upvalues;
        source = from.source;
        linedefined = from.linedefined;
        lastlinedefined = from.lastlinedefined;
        numparams = from.numparams;
        is_vararg = from.is_vararg;
        maxstacksize = from.maxstacksize;
    }
}
