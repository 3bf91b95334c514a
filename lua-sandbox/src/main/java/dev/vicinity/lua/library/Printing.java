package dev.vicinity.lua.library;

import dev.vicinity.lua.value.Bytes;
import dev.vicinity.lua.value.Numerals;
import dev.vicinity.lua.vm.Machine;
import java.io.IOException;
import java.io.OutputStream;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** One call of {@code print}, which writes its line whole once {@code tostring} has answered for each value. */
final class Printing {
    private final Machine machine;
    private final Arguments arguments;
    private final LuaValue tostring;
    private final OutputStream out;
    private final Bytes line = new Bytes();
    private int shown;

    Printing(Machine machine, Arguments arguments, LuaValue tostring, OutputStream out) {
        this.machine = machine;
        this.arguments = arguments;
        this.tostring = tostring;
        this.out = out;
    }

    Varargs proceed() {
        if (shown < arguments.count()) {
            machine.calls().await(this::append);
            return machine.calls().begin(tostring, arguments.get(shown + 1));
        }
        line.write('\n');
        try {
            line.writeTo(out);
            out.flush();
        } catch (IOException e) {
            throw arguments.error("cannot print: " + e.getMessage());
        }
        return LuaValue.NONE;
    }

    private Varargs append(Varargs text) {
        if (!text.arg1().isstring()) {
            throw arguments.error("'tostring' must return a string to 'print'");
        }
        if (shown++ > 0) {
            line.write('\t');
        }
        line.add(Numerals.asString(text.arg1()));
        return proceed();
    }
}
