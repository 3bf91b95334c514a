package dev.vicinity.lua.api;

import dev.vicinity.info.Config;
import dev.vicinity.info.LayerInfo;
import dev.vicinity.info.SourceInfo;
import dev.vicinity.lua.binding.Context;
import dev.vicinity.lua.binding.ToLua;
import dev.vicinity.lua.table.ScriptTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** A table of settings as they were in force. It remembers them, so that a script can edit it and pass it back. */
final class Reading extends ScriptTable {
    private static final List<String> OF_A_LAYERS_REPORT =
            List.of("name", "cells", "groups", "entities", "effectiveState");
    private static final List<String> OF_A_SOURCES_REPORT = List.of("entity", "proxyRadius", "proxyUnloadRadius");

    private final Object read;
    private final Config config;

    private Reading(Object read, Config config) {
        this.read = read;
        this.config = config;
    }

    static LuaValue of(Context context, Config config) {
        return convert(context, config, config);
    }

    static LuaValue ofEach(Context context, List<?> layersOrSources) {
        Config config = context.world.streaming().config();
        return context.toLua(layersOrSources.stream()
                .map(each -> convert(context, each, config))
                .toList());
    }

    static @Nullable Config configOf(LuaValue value) {
        return value instanceof Reading reading && reading.read instanceof Config config ? config : null;
    }

    /** A layer's or a source's entry less what only reports or follows, unless that was edited. Any other value as it is. */
    static LuaValue asOptions(Context context, LuaValue value) {
        if (!(value instanceof Reading reading)) {
            return value;
        }
        LuaValue original = context.toLua(reading.read);
        LuaValue options = new ScriptTable();
        for (Varargs entry = value.next(NIL); !entry.arg1().isnil(); entry = value.next(entry.arg1())) {
            options.rawset(entry.arg1(), entry.arg(2));
        }
        for (String field : reading.derivedFields(original)) {
            if (reading.isUnedited(field, original)) {
                options.rawset(field, NIL);
            }
        }
        return options;
    }

    private static LuaValue convert(Context context, Object read, Config config) {
        return new ToLua(context, () -> new Reading(read, config)).convert(read);
    }

    private boolean isUnedited(String field, LuaValue original) {
        return rawget(field).raweq(original.rawget(field));
    }

    private List<String> derivedFields(LuaValue original) {
        List<String> fields = new ArrayList<>();
        if (read instanceof LayerInfo) {
            fields.addAll(OF_A_LAYERS_REPORT);
            fields.add(isUnedited("enabled", original) ? "enabled" : "state");
        } else if (read instanceof SourceInfo source) {
            fields.addAll(OF_A_SOURCES_REPORT);
            fields.addAll(radiiThatFollow(source));
        }
        return fields;
    }

    private List<String> radiiThatFollow(SourceInfo source) {
        List<String> fields = new ArrayList<>();
        double factor = config.unloadFactor();
        if (source.loadRadius() == config.loadRadius() && source.unloadRadius() == config.unloadRadius()) {
            fields.addAll(List.of("loadRadius", "unloadRadius"));
        } else if (source.unloadRadius() == source.loadRadius() * factor) {
            fields.add("unloadRadius");
        }
        Double activate = source.activateRadius();
        if (Objects.equals(activate, atMost(config.activateRadius(), source.loadRadius()))
                && Objects.equals(
                        source.deactivateRadius(), atMost(config.deactivateRadius(), source.unloadRadius()))) {
            fields.addAll(List.of("activateRadius", "deactivateRadius"));
        } else if (activate != null
                && Objects.equals(source.deactivateRadius(), atMost(activate * factor, source.unloadRadius()))) {
            fields.add("deactivateRadius");
        }
        return fields;
    }

    private static @Nullable Double atMost(@Nullable Double radius, double limit) {
        return radius == null ? null : Math.min(radius, limit);
    }
}
