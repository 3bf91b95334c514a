package dev.vicinity.lua.binding;

import dev.vicinity.Component;
import dev.vicinity.Vicinity;
import dev.vicinity.internal.clock.CatchUps;
import dev.vicinity.internal.clock.Timers;
import dev.vicinity.internal.entity.FieldSlots;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.MisspeltFields;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.store.PackedFolder;
import dev.vicinity.internal.thread.HoldingThread;
import dev.vicinity.lua.sandbox.ProjectFolder;
import dev.vicinity.lua.sandbox.Sandbox;
import dev.vicinity.lua.sandbox.ScriptError;
import dev.vicinity.lua.table.ScriptTable;
import dev.vicinity.option.Side;
import dev.vicinity.record.InputException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaValue;

/** What all bindings of one level share. */
public final class Context {
    /** What the bindings use of a world beyond its public API. */
    private record KernelParts(World entities, Consumer<Runnable> beforeFileCall) {}

    /** Takes what scripts log, and warnings about their data. */
    public static final Logger LOGGER = Logger.getLogger("dev.vicinity.script");

    public final Vicinity world;

    private final World entities;
    final MisspeltFields misspeltFields;
    public final Sandbox sandbox;
    public final ProjectFolder project;
    final ProjectFolder lastingFiles;
    final Duration callbackLimit;
    private final Consumer<Path> onRead;
    public final UnstoredTables unstoredTables = new UnstoredTables();
    final EntityHandles handles = new EntityHandles(this);

    /** For each component type that a script defined, the names of its fields by their keys in Lua. */
    private final Set<String> events = new LinkedHashSet<>(List.of(Timers.WAKE, CatchUps.CATCH_UP));

    private final Map<String, FieldKeys> scriptTypes = new HashMap<>();

    private final Map<String, Function<Callback, Runnable>> streamingEvents = new HashMap<>();
    private final Map<String, ComponentMethods> methodsByType = new HashMap<>();

    public Context(
            Vicinity world,
            Sandbox sandbox,
            ProjectFolder project,
            ProjectFolder lastingFiles,
            Duration callbackLimit,
            Consumer<Path> onRead) {
        this.onRead = onRead;
        this.lastingFiles = lastingFiles;
        this.world = world;
        this.sandbox = sandbox;
        this.project = project;
        this.callbackLimit = callbackLimit;

        KernelParts parts =
                world.module(KernelParts.class, host -> new KernelParts(host.entities(), host::beforeFileCall));
        this.entities = parts.entities();
        this.misspeltFields = entities.misspeltFields;
        parts.beforeFileCall().accept(unstoredTables::storeAll);
        sandbox.beforeCollection(handles::releaseAbsent);
    }

    public HoldingThread holder() {
        return entities.holder;
    }

    /** Gives the components of a type methods. */
    public void addMethods(String type, ComponentMethods methods) {
        methodsByType.put(type, methods);
    }

    @Nullable
    ComponentMethods methodsOf(String type) {
        return methodsByType.get(type);
    }

    /** Lets {@code component.define} take a hook of that name, which hears of the event of that name. */
    public void addEvent(String name) {
        events.add(name);
    }

    /** Lets {@code streaming.on} take an event of a module's. The function subscribes, and returns what cancels that. */
    public void addStreamingEvent(String name, Function<Callback, Runnable> subscribe) {
        streamingEvents.put(name, subscribe);
    }

    public @Nullable Function<Callback, Runnable> streamingEvent(String name) {
        return streamingEvents.get(name);
    }

    public Set<String> events() {
        return Collections.unmodifiableSet(events);
    }

    /** Notes that a script has defined a type, so that its components' local state is the bindings' to use. */
    public void addScriptType(String type, Collection<String> fields) {
        scriptTypes.put(type, new FieldKeys(fields));
    }

    /** Null for a type that no script has defined. */
    @Nullable
    FieldKeys scriptFields(String type) {
        return scriptTypes.get(type);
    }

    /** Null unless it stands, and is of a type that the game has defined. */
    @Nullable
    FieldSlots slots(Component component) {
        LiveEntity live = entities.get(component.entity().id());
        return live == null ? null : entities.components.slots(live, component.type());
    }

    void noteUnstoredChange(Component component) {
        LiveEntity live =
                world.side() == Side.SERVER ? entities.built(component.entity().id()) : null;
        if (live != null) {
            entities.noteUnstoredChange(live);
        }
    }

    /** The {@code self} of a script's component that is known to stand. */
    public LuaValue self(Component standing) {
        return standing.local() instanceof ScriptState state ? state.self : LiveComponent.of(this, standing);
    }

    public LuaValue toLua(@Nullable Object value) {
        return new ToLua(this, ScriptTable::new).convert(value);
    }

    /** A path that a script gave, which must lie in the project. */
    public Path path(LuaValue value) {
        return resolve(project::resolve, value);
    }

    /** The path of a world file or a save. */
    public Path lastingPath(LuaValue value) {
        return resolve(lastingFiles::resolve, value);
    }

    /** The same, to be written. */
    public Path writablePath(LuaValue value) {
        return resolve(lastingFiles::resolveToWrite, value);
    }

    /** A file of the project's, or else one beside the world files. */
    public Path readablePath(LuaValue value) {
        return Files.isRegularFile(path(value)) ? path(value) : lastingPath(value);
    }

    /** A file of the project's that the host is to hear of, as it does of those that scripts read. */
    public Path pathToRead(LuaValue value) {
        Path file = path(value);
        onRead.accept(file);
        return file;
    }

    /** A world file or an export beside the saves, or else one of the project's. */
    public Path worldPath(LuaValue value) {
        Path lasting = lastingPath(value);
        onRead.accept(lasting);
        onRead.accept(path(value));
        return PackedFolder.opens(lasting) || !PackedFolder.opens(path(value)) ? lasting : path(value);
    }

    public boolean exists(LuaValue value) {
        return Files.isRegularFile(readablePath(value));
    }

    private static Path resolve(Function<String, Path> folder, LuaValue value) {
        try {
            return folder.apply(Read.text(value));
        } catch (ScriptError e) {
            throw new InputException(String.valueOf(e.getMessage()));
        }
    }
}
