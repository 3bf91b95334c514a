package dev.vicinity.lua.sandbox;

import dev.vicinity.lua.library.Host;
import dev.vicinity.lua.library.StandardLibrary;
import dev.vicinity.lua.vm.Machine;
import dev.vicinity.lua.vm.Operators;
import dev.vicinity.lua.vm.Stop;
import dev.vicinity.lua.vm.Thrown;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** A Lua 5.2 state whose scripts reach only their project folder and what the host adds. For one thread at a time. */
public final class Sandbox implements AutoCloseable {
    /** The stack size for the thread that runs scripts. On a smaller one, fewer callbacks can nest. */
    public static final long STACK_BYTES = 128L << 20;

    /** For a {@code __tostring} that runs outside any call. */
    private static final Duration TOSTRING_LIMIT = Duration.ofSeconds(5);

    private final Machine machine = new Machine();
    private final StandardLibrary library;

    public Sandbox(ProjectFolder project, OutputStream printTo) {
        this(project, printTo, new Host() {});
    }

    public Sandbox(ProjectFolder project, OutputStream printTo, Host host) {
        Function<String, Path> resolve = name -> {
            Path file = project.resolve(name);
            host.beforeRead(file);
            return file;
        };
        library = new StandardLibrary(machine, host, project.root(), resolve, printTo);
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
        call(compilingAndRunning(() -> library.loadFile(file, chunkName)), LuaValue.NONE, limit);
    }

    /**
     * Runs a line as an expression if it is one, or else as statements, and returns its values as text.
     *
     * @throws ScriptFailure if it cannot be compiled, fails, or runs past the limit
     */
    public List<String> evaluate(String line, String chunkName, LuaValue environment, Duration limit) {
        Varargs values =
                call(compilingAndRunning(() -> compileLine(line, chunkName, environment)), LuaValue.NONE, limit);
        return IntStream.rangeClosed(1, values.narg())
                .mapToObj(i -> Inspect.text(values.arg(i), this::toText))
                .toList();
    }

    /**
     * Calls a function. A Java function that a script called may call this again. To the outer call, that time is the
     * engine's, of which only a small share counts. {@link Duration#ZERO} is no limit.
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
        machine.watchdog().discountEngineTime();
        machine.runInline(function, arguments);
    }

    /** Whether the script is reading the {@code a.b} of {@code a.b.c = d}, or the {@code f()} of {@code f().c = d}. */
    public boolean isReadingToAssignInto() {
        return machine.stack().isReadingToAssignInto(false);
    }

    /** The same at any depth, as for the {@code f()} of {@code f().b.c = d}. */
    public boolean isReadingToAssignBelow() {
        return machine.stack().isReadingToAssignInto(true);
    }

    /** Stops the running script if its time is up. For a Java loop whose length a script chooses. */
    public void checkTime() {
        machine.watchdog().discountEngineTime();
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
            return Text.toJava(
                    machine.run(textOf(value), LuaValue.NONE, TOSTRING_LIMIT).checkstring(1));
        } catch (Thrown | Stop inTostring) {
            return error.getMessage();
        }
    }

    /** As {@code tostring}. A userdata without {@code __tostring} gives its {@code tojstring()}. */
    public String toText(LuaValue value) {
        if (machine.metatables().handler(value, LuaValue.TOSTRING).isnil()) {
            return Text.toJava(Operators.plainText(value));
        }
        Varargs text = machine.nesting() > 0
                ? machine.runInline(textOf(value), LuaValue.NONE)
                : call(textOf(value), LuaValue.NONE, TOSTRING_LIMIT);
        return text.arg1() instanceof LuaString string ? Text.toJava(string) : value.typename();
    }

    /**
     * Ends all Lua for good: once the Java function that calls this has returned, no further instruction runs. Calls
     * under way return normally, with no values, and later ones do nothing.
     */
    public void halt() {
        machine.watchdog().halt();
    }

    @Override
    public void close() {
        halt();
    }

    private LuaValue compilingAndRunning(Supplier<LuaValue> compile) {
        return machine.function(() -> machine.calls().begin(compile.get(), LuaValue.NONE));
    }

    private LuaValue textOf(LuaValue value) {
        return machine.function(() -> machine.operators().text(value));
    }
}
