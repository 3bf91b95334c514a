package dev.vicinity.lua.value;

import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.WeakHashMap;
import org.luaj.vm2.LuaString;

/** Makes equal names in all scripts and libraries one object, which tables find the quickest. */
public final class SharedNames {
    private static final int LONGEST = 40;
    private static final Map<LuaString, WeakReference<LuaString>> KNOWN = new WeakHashMap<>();

    private SharedNames() {}

    public static LuaString of(String name) {
        return of(Utf8.encode(name));
    }

    public static LuaString of(LuaString name) {
        if (name.m_length > LONGEST) {
            return name;
        }
        synchronized (KNOWN) {
            WeakReference<LuaString> known = KNOWN.get(name);
            LuaString first = known == null ? null : known.get();
            if (first == null) {
                KNOWN.put(name, new WeakReference<>(name));
            }
            return first == null ? name : first;
        }
    }
}
