package dev.vicinity.lua.library;

import dev.vicinity.lua.value.Bytes;
import dev.vicinity.lua.value.Numerals;
import dev.vicinity.lua.value.Utf8;
import dev.vicinity.lua.vm.Machine;
import dev.vicinity.lua.vm.Thrown;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import org.luaj.vm2.LuaFunction;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** {@code load}, {@code loadfile} and {@code dofile}: source text only, and files only from the project. */
final class Chunks {
    private static final String BYTE_ORDER_MARK = "\357\273\277";
    private static final String BYTECODE_MARK = "\33";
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
            machine.calls().await(UnaryOperator.identity(), Chunks::nilAndMessage);
            return loadFile(files.resolve(path), path, environment(arguments, 3));
        });
        base.add(
                "dofile",
                arguments -> machine.calls().begin(loadFile(files.resolve(arguments.text(1))), LuaValue.NONE));
    }

    LuaFunction loadFile(Path projectFile) {
        return loadFile(projectFile, files.nameOf(projectFile), globals);
    }

    LuaFunction loadFile(Path file, String name, LuaValue environment) {
        LuaString source = files.read(file, name);
        if (!startsWith(source, BYTECODE_MARK)) {
            requireUtf8(source, name);
        }
        return compile(withoutFirstLine(withoutByteOrderMark(source), "#"), name, environment);
    }

    private void requireUtf8(LuaString source, String name) {
        int invalid = Utf8.firstInvalid(source);
        // No Lua begins with a zero byte, as UTF-16 with no byte-order mark does.
        int zero = source.indexOf((byte) 0, 0);
        boolean wide = zero == 0 || zero == 1;
        if (wide || invalid >= 0) {
            long line = wide
                    ? 1
                    : Bytes.asChars(source.substring(0, invalid + 1)).lines().count();
            throw refusal(name + ":" + line + ": this is not UTF-8 text; save the file as UTF-8");
        }
    }

    private Varargs load(Arguments arguments) {
        boolean isText = arguments.get(1).isstring();
        LuaValue source = isText ? arguments.string(1) : arguments.function(1);
        String name = shortName(arguments.text(2, isText ? arguments.text(1) : "=(load)"));
        String mode = arguments.text(3, "t");
        machine.calls().await(UnaryOperator.identity(), Chunks::nilAndMessage);
        if (!mode.contains("t")) {
            throw refusal("attempt to load a text chunk (mode is '" + mode + "')");
        }
        machine.calls().await(text -> compile(text.checkstring(1), name, environment(arguments, 4)));
        return isText ? source : readPieces(source, new Bytes());
    }

    private LuaValue environment(Arguments arguments, int index) {
        return arguments.count() >= index ? arguments.get(index) : globals;
    }

    private Varargs readPieces(LuaValue reader, Bytes source) {
        machine.calls().await(results -> {
            LuaValue piece = results.arg1();
            if (piece.isnil() || piece.raweq(LuaValue.EMPTYSTRING)) {
                return source.toLua();
            }
            if (!piece.isstring()) {
                throw machine.stack().error("reader function must return a string");
            }
            source.add(Numerals.asString(piece));
            return readPieces(reader, source);
        });
        return machine.calls().begin(reader, LuaValue.NONE);
    }

    LuaFunction compile(LuaString source, String name, LuaValue environment) {
        LuaString text = withoutFirstLine(withoutByteOrderMark(source), "#!");
        if (startsWith(text, BYTECODE_MARK)) {
            throw refusal(name + ": attempt to load a binary chunk (only source text can be loaded)");
        }
        return machine.load(text, name, environment);
    }

    private static LuaString withoutByteOrderMark(LuaString text) {
        return startsWith(text, BYTE_ORDER_MARK) ? text.substring(BYTE_ORDER_MARK.length(), text.length()) : text;
    }

    /** If it begins with the mark. The line end stays, so that the other lines keep their numbers. */
    private static LuaString withoutFirstLine(LuaString text, String mark) {
        if (!startsWith(text, mark)) {
            return text;
        }
        int end = text.indexOfAny(LuaValue.valueOf("\r\n"));
        return end < 0 ? LuaValue.EMPTYSTRING : text.substring(end, text.length());
    }

    private static boolean startsWith(LuaString text, String bytes) {
        return text.length() >= bytes.length() && LuaString.equals(text, 0, Bytes.ofChars(bytes), 0, bytes.length());
    }

    private Thrown refusal(String message) {
        return machine.stack().error(Utf8.encode(message), 0);
    }

    private static Varargs nilAndMessage(Thrown error) {
        return LuaValue.varargsOf(LuaValue.NIL, error.getMessageObject());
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
