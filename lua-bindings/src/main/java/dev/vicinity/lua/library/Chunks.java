package dev.vicinity.lua.library;

import dev.vicinity.lua.vm.Machine;
import dev.vicinity.lua.vm.Numerals;
import dev.vicinity.lua.vm.Thrown;
import dev.vicinity.lua.vm.Utf8;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.luaj.vm2.LuaFunction;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** {@code load}, {@code loadfile} and {@code dofile}: source text only, and files only from the project. */
final class Chunks {
    private static final LuaString BYTE_ORDER_MARK = Utf8.encode("\uFEFF");
    private static final int BYTECODE_MARK = 0x1B;
    private static final int LONGEST_QUOTED_SOURCE = 45;

    private final Machine machine;
    private final LuaTable globals;
    private final ProjectFiles files;

    Chunks(Machine machine, LuaTable globals, ProjectFiles files) {
        this.machine = machine;
        this.globals = globals;
        this.files = files;
    }

    void addTo(Functions base) {
        base.add("load", this::load);
        base.add("loadstring", this::load);
        base.add("loadfile", arguments -> {
            String path = arguments.text(1);
            return orNilAndMessage(() -> loadFile(files.resolve(path), path, environment(arguments, 3)));
        });
        base.add(
                "dofile",
                arguments -> loadFile(files.resolve(arguments.text(1))).invoke());
    }

    LuaFunction loadFile(Path projectFile) {
        return loadFile(projectFile, files.nameOf(projectFile), globals);
    }

    LuaFunction loadFile(Path file, String name, LuaValue environment) {
        return compile(files.read(file, name), name, environment);
    }

    private Varargs load(Arguments arguments) {
        boolean isText = arguments.get(1).isstring();
        LuaValue source = isText ? arguments.string(1) : arguments.function(1);
        String name = shortName(arguments.text(2, isText ? arguments.text(1) : "=(load)"));
        String mode = arguments.text(3, "t");
        return orNilAndMessage(() -> {
            if (!mode.contains("t")) {
                throw refusal("attempt to load a text chunk (mode is '" + mode + "')");
            }
            return compile(isText ? (LuaString) source : readPieces(source), name, environment(arguments, 4));
        });
    }

    private LuaValue environment(Arguments arguments, int index) {
        return arguments.count() >= index ? arguments.get(index) : globals;
    }

    private LuaString readPieces(LuaValue reader) {
        Bytes source = new Bytes();
        while (true) {
            machine.watchdog().charge(1);
            LuaValue piece = machine.protect(reader, LuaValue.NONE).arg1();
            if (piece.isnil() || piece.raweq(LuaValue.EMPTYSTRING)) {
                return source.toLua();
            }
            if (!piece.isstring()) {
                throw machine.stack().error("reader function must return a string");
            }
            source.add(Numerals.asString(piece));
        }
    }

    LuaFunction compile(LuaString source, String name, LuaValue environment) {
        int mark = BYTE_ORDER_MARK.length();
        boolean marked = source.length() >= mark && LuaString.equals(source, 0, BYTE_ORDER_MARK, 0, mark);
        LuaString text = marked ? source.substring(mark, source.length()) : source;
        if (text.length() > 0 && text.luaByte(0) == BYTECODE_MARK) {
            throw refusal(name + ": attempt to load a binary chunk (only source text can be loaded)");
        }
        return machine.load(text, name, environment);
    }

    private Thrown refusal(String message) {
        return machine.stack().error(Utf8.encode(message), 0);
    }

    private static Varargs orNilAndMessage(Supplier<LuaValue> loader) {
        try {
            return loader.get();
        } catch (Thrown error) {
            return LuaValue.varargsOf(LuaValue.NIL, error.getMessageObject());
        }
    }

    private static String shortName(String name) {
        if (name.startsWith("=") || name.startsWith("@")) {
            return name.substring(1);
        }
        int lineEnd = name.indexOf('\n');
        if (lineEnd < 0 && name.length() < LONGEST_QUOTED_SOURCE) {
            return "[string \"" + name + "\"]";
        }
        int end = Math.min(lineEnd < 0 ? name.length() : lineEnd, LONGEST_QUOTED_SOURCE);
        return "[string \"" + name.substring(0, end) + "...\"]";
    }
}
