package dev.vicinity.lua.library;

import dev.vicinity.internal.text.Spelling;
import dev.vicinity.lua.vm.FrameStack;
import dev.vicinity.lua.vm.Utf8;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.luaj.vm2.LuaValue;

/** {@code require}: what the host provides, then the project's files, then the standard tables. */
final class Modules {
    private static final String BUILTIN_PREFIX = "@builtin::";

    private final FrameStack stack;
    private final ProjectFiles files;
    private final Chunks chunks;
    private final Map<String, LuaValue> provided = new TreeMap<>();
    private final Map<String, LuaValue> standard = new HashMap<>();
    private final Map<String, LuaValue> loadedByName = new HashMap<>();
    private final Map<Path, LuaValue> loadedByFile = new HashMap<>();
    private final Set<Path> loading = new LinkedHashSet<>();

    Modules(FrameStack stack, ProjectFiles files, Chunks chunks) {
        this.stack = stack;
        this.files = files;
        this.chunks = chunks;
    }

    void provide(String name, LuaValue module) {
        provided.put(name, module);
    }

    void addStandard(String name, LuaValue module) {
        standard.put(name, module);
    }

    LuaValue require(String name) {
        LuaValue module = provided.getOrDefault(name, loadedByName.get(name));
        if (module == null) {
            module = find(name);
            loadedByName.put(name, module);
        }
        return module;
    }

    private LuaValue find(String name) {
        if (name.startsWith(BUILTIN_PREFIX)) {
            throw stack.error("module '" + name + "' not found" + suggestion(name));
        }
        String path = name.contains("/") ? name : name.replace('.', '/');
        List<String> candidates = List.of(path + ".lua", path + "/init.lua");
        for (String candidate : candidates) {
            Path file = files.resolve(candidate);
            if (Files.isRegularFile(file)) {
                return load(name, file);
            }
        }
        LuaValue module = standard.get(name);
        if (module == null) {
            throw stack.error("module '" + name + "' not found: the project has no " + String.join(" or ", candidates));
        }
        return module;
    }

    private String suggestion(String name) {
        return Spelling.advice(name, new TreeSet<>(provided.keySet()), known -> "'" + known + "'");
    }

    private LuaValue load(String name, Path file) {
        LuaValue module = loadedByFile.get(file);
        if (module != null) {
            return module;
        }
        if (!loading.add(file)) {
            String cycle = Stream.concat(loading.stream().dropWhile(other -> !other.equals(file)), Stream.of(file))
                    .map(files::nameOf)
                    .collect(Collectors.joining(" -> "));
            throw stack.error("modules require each other in a cycle: " + cycle);
        }
        try {
            LuaValue result = chunks.loadFile(file).call(Utf8.encode(name), Utf8.encode(files.nameOf(file)));
            module = result.isnil() ? LuaValue.TRUE : result;
        } finally {
            loading.remove(file);
        }
        loadedByFile.put(file, module);
        return module;
    }
}
