package dev.vicinity.lua;

import dev.vicinity.Vicinity;
import dev.vicinity.lua.binding.Bindings;
import dev.vicinity.lua.sandbox.ProjectFolder;
import dev.vicinity.lua.sandbox.Sandbox;
import java.nio.file.Path;
import java.time.Duration;
import java.util.OptionalInt;

/** A Lua state with the whole scripting API bound to one world. Its callbacks run in that world's frames. */
public final class LuaLevel implements AutoCloseable {
    private final Sandbox sandbox;
    private final ProjectFolder project;
    private final Bindings bindings;

    public LuaLevel(Vicinity world, LevelOptions options) {
        project = new ProjectFolder(options.project);
        sandbox = new Sandbox(project, options.output);
        bindings = new Bindings(
                world,
                sandbox,
                project,
                new ProjectFolder(options.lastingFiles),
                options.callbackLimit,
                options.arguments);
        bindings.provideView(options.view::setText, options.view::setFog);
    }

    /**
     * Runs a script's top level. A limit of zero is none.
     *
     * @throws ScriptFailure with the script's file and line, if it fails
     */
    public void run(Path script, Duration limit) {
        Path file = script.toAbsolutePath().normalize();
        Path name = file.startsWith(project.root()) ? project.root().relativize(file) : file.getFileName();
        sandbox.runFile(file, String.valueOf(name), limit);
    }

    /** Tells scripts of a key, by its code in jME's {@code KeyInput}. They hear of it in the next frame. */
    public void keyChanged(int code, boolean down) {
        bindings.keyChanged(code, down);
    }

    /** The code that a script gave to {@code engine.quit}, after which no Lua runs. */
    public OptionalInt exitCode() {
        return bindings.exitCode();
    }

    /** Ends all Lua, suspended coroutines included. The world stays open. */
    @Override
    public void close() {
        sandbox.close();
    }
}
