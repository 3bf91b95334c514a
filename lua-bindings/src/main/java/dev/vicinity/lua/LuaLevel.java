package dev.vicinity.lua;

import dev.vicinity.Vicinity;
import dev.vicinity.internal.thread.HoldingThread;
import dev.vicinity.lua.api.Bindings;
import dev.vicinity.lua.binding.Context;
import dev.vicinity.lua.ground.GroundModule;
import dev.vicinity.lua.living.LivingModule;
import dev.vicinity.lua.navigation.NavigationModule;
import dev.vicinity.lua.network.NetworkModule;
import dev.vicinity.lua.sandbox.ProjectFolder;
import dev.vicinity.lua.sandbox.Sandbox;
import dev.vicinity.lua.sandbox.ScriptError;
import dev.vicinity.record.InputException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A Lua state with the whole scripting API bound to one world. Its callbacks run in that world's frames. */
public final class LuaLevel implements AutoCloseable {
    private final Sandbox sandbox;
    private final HoldingThread holder;
    private final ProjectFolder project;
    private final Bindings bindings;
    private final Mouse mouse;
    private final JavaCalls calls;
    private final CopyingOutput output;
    private final Duration callbackLimit;

    /** Sets up the sandbox and its modules for a world, and runs nothing yet. */
    public LuaLevel(Vicinity world, LevelOptions options) {
        project = new ProjectFolder(options.project, options.redirect);
        output = new CopyingOutput(options.output);
        callbackLimit = options.callbackLimit;
        sandbox = new Sandbox(project, output, new LevelHost(options.onRead));
        world.entities().locatePrefabs(name -> locate(name, options.onRead));
        Context context = new Context(
                world,
                sandbox,
                project,
                new ProjectFolder(options.lastingFiles, options.redirect),
                callbackLimit,
                options.onRead);
        mouse = new Mouse(options.view);
        calls = new JavaCalls(context, callbackLimit);
        holder = context.holder();
        bindings = new Bindings(
                context,
                options.arguments,
                List.of(
                        new GroundModule(),
                        new LivingModule(),
                        new NavigationModule(),
                        new NetworkModule(),
                        mouse,
                        new ViewModule(options.view, mouse)));
    }

    /**
     * Runs a script's top level. A limit of zero is none.
     *
     * @throws dev.vicinity.lua.sandbox.ScriptFailure with the script's file and line, if it fails
     */
    public void run(Path script, Duration limit) {
        Path file = script.toAbsolutePath().normalize();
        Path name = file.startsWith(project.root()) ? project.root().relativize(file) : file.getFileName();
        holder.borrow(() -> sandbox.runFile(file, String.valueOf(name), limit));
    }

    /**
     * Runs a line that was typed into a console, between frames, among the level's globals. It also sees {@code streaming}
     * without requiring it. Returns what it printed, and then its values.
     *
     * @throws dev.vicinity.lua.sandbox.ScriptFailure if it fails, or runs longer than a callback may
     */
    public String evaluate(String line) {
        output.startCopying();
        try {
            String values =
                    String.join("\t", sandbox.evaluate(line, "console", bindings.consoleEnvironment(), callbackLimit));
            return (output.copied() + values).stripTrailing();
        } finally {
            output.stopCopying();
        }
    }

    /** Tells scripts of a key, by its code in jME's {@code KeyInput}. They hear of it in the next frame. */
    public void keyChanged(int code, boolean down) {
        bindings.keyChanged(code, down);
    }

    /**
     * Tells scripts where the pointer is, in pixels from the window's top left corner, and by how many notches the wheel
     * has turned away from the user.
     */
    public void mouseMoved(double x, double y, double wheel) {
        mouse.moved(x, y, wheel);
    }

    /** Tells scripts of a mouse button, by its number in jME's {@code MouseInput}. They hear of a click in the next frame. */
    public void mouseButtonChanged(int button, boolean down) {
        mouse.buttonChanged(button, down);
    }

    /**
     * Makes {@code require(module)} give scripts a table of the game's own functions.
     *
     * @throws InputException if the name is registered already, or starts with {@code @builtin::}
     */
    public void register(String module, Map<String, JavaFunction> functions) {
        calls.register(module, functions);
    }

    /**
     * Calls a global function, or one in a global table such as {@code "quests.finish"}, as {@link ScriptFunction#call} does.
     *
     * @throws InputException if there is no such function
     */
    public @Nullable Object call(String function, @Nullable Object... arguments) {
        return calls.call(calls.find(function), arguments);
    }

    /** The code that a script gave to {@code engine.quit}, after which no Lua runs. */
    public OptionalInt exitCode() {
        return bindings.exitCode();
    }

    /** Stops the script that is running as if it had ended, and runs no further Lua. Any thread may call it. */
    public void halt() {
        sandbox.halt();
    }

    /** Ends all Lua, suspended coroutines included. The world stays open. */
    @Override
    public void close() {
        sandbox.close();
    }

    private Path locate(String prefab, Consumer<Path> onRead) {
        try {
            Path file = project.resolve(prefab);
            onRead.accept(file);
            return file;
        } catch (ScriptError e) {
            throw new InputException(String.valueOf(e.getMessage()));
        }
    }
}
