package dev.vicinity.lua.library;

import dev.vicinity.lua.value.Utf8;
import dev.vicinity.lua.vm.Machine;
import dev.vicinity.lua.vm.Thrown;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** Finds the project's modules along a search path, and runs each file once, whichever of its names is used. */
final class ModuleFiles {
    private static final Pattern SEPARATOR = Pattern.compile(";");

    private final Machine machine;
    private final ProjectFiles files;
    private final Chunks chunks;
    private final LuaTable loaded;

    /** The names under which each file has been required since it last ran. */
    private final Map<Path, Set<LuaValue>> names = new HashMap<>();

    /** The files that have begun to run, in that order, with what waits for each to end. */
    private final Map<Path, UnaryOperator<Varargs>> loading = new LinkedHashMap<>();

    ModuleFiles(Machine machine, ProjectFiles files, Chunks chunks, LuaTable loaded) {
        this.machine = machine;
        this.files = files;
        this.chunks = chunks;
        this.loaded = loaded;
    }

    boolean exists(String name, String path) {
        return find(candidates(asPath(name), path)) != null;
    }

    /** As one of {@code package.searchers}: a loader and the file's name, or else why there is none. */
    Varargs search(String name, String path) {
        List<String> candidates = candidates(asPath(name), path);
        String found = find(candidates);
        if (found == null) {
            return Utf8.encode(" the project has no " + String.join(" or ", candidates));
        }
        Path file = files.resolve(found);
        return LuaValue.varargsOf(
                machine.function(() -> load(Utf8.encode(name), file)), Utf8.encode(files.nameOf(file)));
    }

    /** {@code package.searchpath(name, path [, separator [, replacement]])}. */
    Varargs searchPath(Arguments arguments) {
        String name = arguments.text(1);
        String separator = arguments.text(3, ".");
        List<String> candidates = candidates(
                separator.isEmpty() ? name : name.replace(separator, arguments.text(4, "/")), arguments.text(2));
        String found = find(candidates);
        if (found != null) {
            return Utf8.encode(found);
        }
        String tried =
                candidates.stream().map(file -> "\n\tno file '" + file + "'").collect(Collectors.joining());
        return LuaValue.varargsOf(LuaValue.NIL, Utf8.encode(tried));
    }

    private static String asPath(String name) {
        return name.contains("/") ? name : name.replace('.', '/');
    }

    private static List<String> candidates(String name, String path) {
        return SEPARATOR
                .splitAsStream(path)
                .filter(template -> !template.isEmpty())
                .map(template -> template.replace("?", name))
                .toList();
    }

    /** One that leads out of the project is passed over, and is an error if they all do. */
    private @Nullable String find(List<String> candidates) {
        Thrown firstRefusal = null;
        boolean anyInside = false;
        for (String candidate : candidates) {
            try {
                if (Files.isRegularFile(files.resolve(candidate))) {
                    return candidate;
                }
                anyInside = true;
            } catch (Thrown refusal) {
                firstRefusal = firstRefusal == null ? refusal : firstRefusal;
            }
        }
        if (firstRefusal != null && !anyInside) {
            throw firstRefusal;
        }
        return null;
    }

    private Varargs load(LuaValue name, Path file) {
        Set<LuaValue> known = names.computeIfAbsent(file, first -> new LinkedHashSet<>());
        // A name that is known already has been cleared from package.loaded, which asks for the file to run again.
        if (known.add(name)) {
            for (LuaValue other : known) {
                if (loaded.get(other).toboolean()) {
                    return loaded.get(other);
                }
            }
        }
        refuseCycle(file);
        known.retainAll(Set.of(name));
        LuaValue chunk = chunks.loadFile(file);
        UnaryOperator<Varargs> onEnd = results -> {
            loading.remove(file);
            return results;
        };
        loading.put(file, onEnd);
        machine.calls().await(onEnd);
        return machine.calls().begin(chunk, LuaValue.varargsOf(name, Utf8.encode(files.nameOf(file))));
    }

    private void refuseCycle(Path file) {
        loading.values().removeIf(onEnd -> !machine.stack().isAwaiting(onEnd));
        if (loading.containsKey(file)) {
            String cycle = Stream.concat(
                            loading.keySet().stream().dropWhile(other -> !other.equals(file)), Stream.of(file))
                    .map(files::nameOf)
                    .collect(Collectors.joining(" -> "));
            throw machine.stack().error("modules require each other in a cycle: " + cycle);
        }
    }
}
