package dev.vicinity.lua.sandbox;

import dev.vicinity.lua.library.StandardLibrary;
import dev.vicinity.lua.vm.Machine;
import dev.vicinity.lua.vm.Stop;
import dev.vicinity.lua.vm.Thrown;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;
import org.luaj.vm2.lib.VarArgFunction;

/** A Lua 5.2 state whose scripts reach only their project folder and what the host adds. For one thread at a time. */
public final class Sandbox implements AutoCloseable {
    /** The stack size for the thread that runs scripts. On a smaller one, deep recursion overflows sooner. */
    public static final long STACK_BYTES = 128L << 20;

    /** For a {@code __tostring} that runs outside any call. */
    private static final Duration TOSTRING_LIMIT = Duration.ofSeconds(5);

    private final Machine machine = new Machine();
    private final StandardLibrary library;

    public Sandbox(ProjectFolder project, OutputStream printTo) {
        this(project, printTo, file -> {});
    }

    public Sandbox(ProjectFolder project, OutputStream printTo, Consumer<Path> onRead) {
        Function<String, Path> resolve = name -> {
            Path file = project.resolve(name);
            onRead.accept(file);
            return file;
        };
        library = new StandardLibrary(machine, project.root(), resolve, printTo);
    }

    public LuaTable globals() {
        return library.globals();
    }

    /** Runs {@code release} each time that a script calls {@code collectgarbage}, before the collection. */
    public void beforeCollection(Runnable release) {
        machine.beforeCollection(release);
    }

    /** Makes {@code require(name)} return the module. */
    public void provide(String name, LuaValue module) {
        library.provide(name, module);
    }

    /**
     * Runs a file, which may be anywhere, and which errors call {@code chunkName}.
     *
     * @throws ScriptFailure if it cannot be read or compiled, fails, or runs past the limit
     */
    public void runFile(Path file, String chunkName, Duration limit) {
        call(javaFunction(() -> library.loadFile(file, chunkName).invoke()), LuaValue.NONE, limit);
    }

    /**
     * Runs a line as an expression if it is one, or else as statements, and returns its values as text.
     *
     * @throws ScriptFailure if it cannot be compiled, fails, or runs past the limit
     */
    public List<String> evaluate(String line, String chunkName, LuaValue environment, Duration limit) {
        Varargs values = call(
                javaFunction(() -> compileLine(line, chunkName, environment).invoke()), LuaValue.NONE, limit);
        return IntStream.rangeClosed(1, values.narg())
                .mapToObj(i -> Inspect.text(values.arg(i), this::toText))
                .toList();
    }

    /**
     * Calls a function. A Java function that a script called may call this again, and that time counts for the outer call too, unless the inner one is stopped. {@link Duration#ZERO} is no limit.
     *
     * @throws ScriptFailure if it fails or runs past the limit
     */
    public Varargs call(LuaValue function, Varargs arguments, Duration limit) {
        if (machine.watchdog().isHalted()) {
            return LuaValue.NONE;
        }
        try {
            return machine.run(function, arguments, limit);
        } catch (Thrown error) {
            if (machine.watchdog().isHalted()) {
                return LuaValue.NONE;
            }
            throw new ScriptFailure(error.asMessage(describe(error)), error.luaTraceback(), false);
        } catch (Stop stop) {
            Thrown timeout = stop.timeout();
            if (timeout == null) {
                return LuaValue.NONE;
            }
            throw new ScriptFailure(timeout, timeout.luaTraceback(), true);
        }
    }

    /**
     * Calls a function as a part of the call that is under way: on that call's clock, and with any error passed on to it
     * as it is. Only for a Java function that a script called.
     */
    public void callInline(LuaValue function, Varargs arguments) {
        machine.runInline(function, arguments);
    }

    /** Stops the running script if its time is up. For a Java loop whose length a script chooses. */
    public void checkTime() {
        machine.watchdog().check();
    }

    private LuaValue compileLine(String line, String chunkName, LuaValue environment) {
        try {
            return library.load("return " + line, chunkName, environment);
        } catch (Thrown notAnExpression) {
            return library.load(line, chunkName, environment);
        }
    }

    private String describe(Thrown error) {
        LuaValue value = error.getMessageObject();
        if (value.isstring() || value.metatag(LuaValue.TOSTRING).isnil()) {
            return error.getMessage();
        }
        try {
            LuaValue text = javaFunction(() -> machine.operators().text(value));
            return Text.toJava(machine.run(text, LuaValue.NONE, TOSTRING_LIMIT).checkstring(1));
        } catch (Thrown | Stop inTostring) {
            return error.getMessage();
        }
    }

    /** As {@code tostring}. A userdata without {@code __tostring} gives its {@code tojstring()}. */
    public String toText(LuaValue value) {
        if (machine.nesting() > 0
                || machine.operators().metamethod(value, LuaValue.TOSTRING).isnil()) {
            return Text.toJava(machine.operators().text(value));
        }
        Varargs text = call(javaFunction(() -> machine.operators().text(value)), LuaValue.NONE, TOSTRING_LIMIT);
        return text.arg1() instanceof LuaString string ? Text.toJava(string) : value.typename();
    }

    /**
     * Ends all Lua for good: once the Java function that calls this has returned, no further instruction runs. Calls
     * under way return normally, with no values, and later ones do nothing.
     */
    public void halt() {
        machine.watchdog().halt();
    }

    /** Halts, and ends the threads of suspended coroutines. */
    @Override
    public void close() {
        halt();
        machine.coroutines().endSuspended();
    }

    private static LuaValue javaFunction(Supplier<Varargs> body) {
        return new VarArgFunction() {
            @Override
            public Varargs invoke(Varargs ignored) {
                return body.get();
            }
        };
    }
}
