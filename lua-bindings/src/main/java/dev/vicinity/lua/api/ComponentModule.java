package dev.vicinity.lua.api;

import dev.vicinity.Component;
import dev.vicinity.ComponentType;
import dev.vicinity.lua.binding.Callback;
import dev.vicinity.lua.binding.Context;
import dev.vicinity.lua.binding.Fields;
import dev.vicinity.lua.binding.Functions;
import dev.vicinity.lua.binding.Read;
import dev.vicinity.lua.binding.ScriptState;
import dev.vicinity.lua.binding.ToStored;
import dev.vicinity.option.Side;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** The global {@code component}. */
final class ComponentModule {
    private static final Fields.Shape DEFINITION = new Fields.Shape(
            "field",
            "fields",
            "version",
            "side",
            "migrate",
            "start",
            "update",
            "stop",
            "save",
            "activate",
            "deactivate",
            "becameVisible",
            "becameInvisible");

    private enum Sides {
        CLIENT(Side.CLIENT),
        SERVER(Side.SERVER),
        BOTH(null);

        private final @Nullable Side only;

        Sides(@Nullable Side only) {
            this.only = only;
        }
    }

    private final Context context;

    ComponentModule(Context context) {
        this.context = context;
    }

    LuaTable table() {
        return new Functions("component")
                .action(
                        "define",
                        2,
                        call -> define(
                                call.get("type", Read::text),
                                DEFINITION.with(context.events()).readOptional(call.raw())))
                .table();
    }

    private void define(String name, Fields definition) {
        Table defaults = definition.get("fields", ToStored::fields, Table.EMPTY);
        if (defaults.get("entity") != null) {
            throw new InputException("that name is taken by self.entity")
                    .in("entity")
                    .in("fields");
        }
        ComponentType type = new ComponentType(name, defaults).onStore(component -> {
            context.unstoredTables.revive(component);
            if (component.local() instanceof ScriptState state) {
                state.store(component);
            }
        });
        Function<LuaValue, Callback> hook = function -> new Callback(context, function);
        Function<LuaValue, Consumer<Component>> ofSelf =
                hook.andThen(callback -> self -> callback.call(context.toLua(self)));
        definition
                // The hook may change a table of an entity that is away, which the save must hold too.
                .give("save", ofSelf, save -> type.onSave(save.andThen(self -> context.unstoredTables.storeAll())))
                .give("version", ComponentModule::version, type::version)
                .give("side", Read.oneOf("side", Sides.class), sides -> type.side(sides.only))
                .give("migrate", hook, migrate -> type.onMigrate((fields, from) -> migrated(migrate, fields, from)))
                .give("start", ofSelf, type::onStart)
                .give("activate", ofSelf, type::onActivate)
                .give("deactivate", ofSelf, type::onDeactivate)
                .give("becameVisible", ofSelf, type::onBecameVisible)
                .give("becameInvisible", ofSelf, type::onBecameInvisible)
                .give(
                        "update",
                        hook,
                        update -> type.onUpdate((self, dt) ->
                                update.call(LuaValue.varargsOf(context.self(self), LuaValue.valueOf(dt)))))
                .give(
                        "stop",
                        hook,
                        stop -> type.onStop((self, reason) ->
                                stop.call(LuaValue.varargsOf(context.toLua(self), context.toLua(reason)))));
        for (String event : context.events()) {
            definition.give(
                    event,
                    hook,
                    callback -> type.on(
                            event,
                            (self, arguments) ->
                                    callback.call(LuaValue.varargsOf(Stream.concat(Stream.of(self), arguments.stream())
                                            .map(context::toLua)
                                            .toArray(LuaValue[]::new)))));
        }
        context.world.entities().define(type);
        context.addScriptType(name, defaults.names());
    }

    private Table migrated(Callback migrate, Table fields, int from) {
        LuaValue result = migrate.ask(LuaValue.varargsOf(context.toLua(fields), LuaValue.valueOf(from)));
        if (!result.istable()) {
            throw Read.expected("it to return the table of fields", result);
        }
        return ToStored.fields(result);
    }

    private static int version(LuaValue value) {
        long number = Read.whole(value);
        if (number < 1 || number > Integer.MAX_VALUE) {
            throw Read.expected("a whole number from 1", value);
        }
        return (int) number;
    }
}
