package dev.vicinity.lua.binding;

import static java.util.Objects.requireNonNull;

import dev.vicinity.record.InputException;
import java.util.HashMap;
import java.util.Map;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** How many arguments each function takes. Lua drops any more, so one that may have been meant is refused here. */
final class Arity {
    private static final Map<String, Integer> OF_FUNCTIONS = new HashMap<>();

    static {
        take(0, "", "destroy", "cancel", "source.remove", "Character.jump", "cell.random");
        take(0, "", "attribute.list", "component.list", "culling.changes", "engine.time", "terrain.stats");
        take(0, "streaming.", "close", "config", "contentHash", "diagnose", "flush", "layers", "proxies");
        take(0, "streaming.", "sources", "stats", "step");
        take(1, "", "assets.bounds", "attribute.get", "attribute.remove", "Character.move", "component_snapshot");
        take(1, "", "engine.onUpdate", "engine.quit", "input.isDown", "json.decode", "json.encode");
        take(1, "", "terrain.isReady", "vfs.exists", "vfs.read", "view.setFog", "view.setText");
        take(1, "component.", "get", "has", "remove");
        take(1, "entity.", "byId", "find", "findAll", "spawn");
        take(1, "streaming.", "addSource", "addSourceProvider", "applyTuning", "bake", "cells", "clear", "configure");
        take(1, "streaming.", "deriveProxies", "detach", "locate", "open", "remove", "restore");
        take(2, "", "attribute.set", "component.add", "component.define", "culling.on", "engine.step");
        take(2, "", "entity.import", "input.onKey", "physics.raycast", "terrain.heightAt", "terrain.normalAt");
        take(2, "streaming.", "add", "capture", "cellAt", "edit", "explain", "isReady", "on", "save", "scatter");
        take(2, "streaming.", "setLayer", "swapLayers");
        take(3, "streaming.", "generate", "setProxy");
        take(Integer.MAX_VALUE, "log.", "error", "info", "warn");
    }

    private Arity() {}

    static int of(String function) {
        return requireNonNull(OF_FUNCTIONS.get(function), function);
    }

    static void check(String function, int takes, Varargs given, boolean writtenOut) {
        for (int i = Math.min(takes, given.narg()) + 1; i <= given.narg(); i++) {
            if (!given.arg(i).isnil() && !(i == takes + 1 && isLeftOver(function, takes, given, writtenOut))) {
                throw new InputException("too many arguments: it takes " + (takes == 0 ? "none" : takes)
                        + ", and argument " + i + " is " + Read.describe(given.arg(i)));
            }
        }
    }

    /** What comes along unasked: a frame's {@code dt}, the count from {@code gsub}, or the message from {@code assert}. */
    private static boolean isLeftOver(String function, int takes, Varargs given, boolean writtenOut) {
        int kind = given.arg(takes + 1).type();
        if (takes == 0) {
            // A number here would be meant as math.random's range.
            return kind == LuaValue.TNUMBER && !function.equals("cell.random");
        }
        if (writtenOut) {
            return false;
        }
        if (kind == LuaValue.TNUMBER) {
            return given.arg(takes).type() == LuaValue.TSTRING;
        }
        boolean anyString = false;
        for (int i = 1; i <= takes; i++) {
            anyString |= given.arg(i).type() == LuaValue.TSTRING;
        }
        return kind == LuaValue.TSTRING && !anyString;
    }

    private static void take(int count, String prefix, String... names) {
        for (String name : names) {
            OF_FUNCTIONS.put(prefix + name, count);
        }
    }
}
