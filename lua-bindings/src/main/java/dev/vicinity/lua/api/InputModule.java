package dev.vicinity.lua.api;

import com.jme3.input.KeyInput;
import dev.vicinity.lua.binding.Callback;
import dev.vicinity.lua.binding.Context;
import dev.vicinity.lua.binding.Functions;
import dev.vicinity.lua.binding.Read;
import dev.vicinity.record.InputException;
import java.util.Collections;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** The global {@code input}. A key is named as in jME's {@code KeyInput}, without "KEY_", in either case. */
final class InputModule {
    private static final String PREFIX = "KEY_";
    private static final Map<String, Set<Integer>> KEYS = keys();

    private final Context context;
    private final Set<Integer> down = new HashSet<>();
    private final Set<Integer> pressedSinceLastFrame = new HashSet<>();
    private final Set<Integer> pressedForThisFrame = new HashSet<>();

    InputModule(Context context) {
        this.context = context;
        context.world.onUpdate(dt -> {
            pressedForThisFrame.clear();
            pressedForThisFrame.addAll(pressedSinceLastFrame);
            pressedSinceLastFrame.clear();
        });
    }

    void keyChanged(int code, boolean isDown) {
        if (!isDown) {
            down.remove(code);
        } else if (down.add(code)) {
            pressedSinceLastFrame.add(code);
        }
    }

    LuaTable table() {
        return new Functions("input")
                .query(
                        "isDown",
                        1,
                        call -> LuaValue.valueOf(!Collections.disjoint(call.get("key", InputModule::codes), down)))
                .query("onKey", 2, call -> {
                    Set<Integer> codes = call.get("key", InputModule::codes);
                    Callback callback = call.get("fn", function -> new Callback(context, function));
                    return Callback.canceller(context.world.onUpdate(dt -> {
                        if (!Collections.disjoint(codes, pressedForThisFrame)) {
                            callback.call(LuaValue.NONE);
                        }
                    }));
                })
                .table();
    }

    private static Set<Integer> codes(LuaValue key) {
        Set<Integer> codes = KEYS.get(Read.text(key).toLowerCase(Locale.ROOT));
        if (codes == null) {
            throw InputException.unknown("key", Read.text(key), KEYS.keySet());
        }
        return codes;
    }

    private static Map<String, Set<Integer>> keys() {
        Map<String, Set<Integer>> keys = new TreeMap<>(Map.of(
                "shift",
                Set.of(KeyInput.KEY_LSHIFT, KeyInput.KEY_RSHIFT),
                "ctrl",
                Set.of(KeyInput.KEY_LCONTROL, KeyInput.KEY_RCONTROL),
                "alt",
                Set.of(KeyInput.KEY_LMENU, KeyInput.KEY_RMENU),
                "esc",
                Set.of(KeyInput.KEY_ESCAPE),
                "enter",
                Set.of(KeyInput.KEY_RETURN, KeyInput.KEY_NUMPADENTER),
                "backspace",
                Set.of(KeyInput.KEY_BACK)));
        for (java.lang.reflect.Field field : KeyInput.class.getFields()) {
            try {
                keys.put(field.getName().replace(PREFIX, "").toLowerCase(Locale.ROOT), Set.of(field.getInt(null)));
            } catch (IllegalAccessException e) {
                throw new LinkageError(e.getMessage(), e);
            }
        }
        keys.keySet().removeAll(Set.of("last", "unknown"));
        return keys;
    }
}
