package dev.vicinity.lua.vm;

import java.util.Arrays;
import org.luaj.vm2.Prototype;

/** A compiled function that knows its file and keeps its instructions as they were compiled. */
final class Routine extends Prototype {
    final String file;

    /** The interpreter reads {@code code}, into which {@link Mender} writes each instruction just before it runs. */
    final int[] compiled;

    Routine(Prototype from, String file) {
        this.file = file;
        compiled = from.code.clone();
        code = from.code;
        k = from.k;
        p = Arrays.stream(from.p).map(inner -> new Routine(inner, file)).toArray(Prototype[]::new);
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
