package dev.vicinity.docs;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.vicinity.Streaming;
import dev.vicinity.builtin.BuiltinAssets;
import dev.vicinity.ground.Physics;
import dev.vicinity.ground.RayHit;
import dev.vicinity.ground.Terrain;
import dev.vicinity.ground.TerrainStats;
import dev.vicinity.internal.component.Schema;
import dev.vicinity.living.Animators;
import dev.vicinity.navigation.NavStats;
import dev.vicinity.navigation.Navigation;
import dev.vicinity.network.NetStats;
import dev.vicinity.network.shard.ShardInfo;
import dev.vicinity.option.Tuning;
import dev.vicinity.player.Command;
import dev.vicinity.player.Command.Result;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** What the bindings really have, read from a running level and from their classes. */
final class Bound {
    /** The globals that the language server declares itself. */
    private static final String STANDARD = "_G _VERSION assert bit32 collectgarbage coroutine dofile error "
            + "getmetatable ipairs load loadfile math next pairs pcall print rawequal rawget rawlen rawset select "
            + "setmetatable string table tonumber tostring type xpcall";

    final Set<String> modules = new TreeSet<>();
    final Set<String> names = new TreeSet<>();

    /** The names in each option table, handle and built-in component, by where the bindings list them. */
    final Map<String, Collection<String>> tables = new TreeMap<>();

    /** The fields of each record that a call could return, by its class. */
    final Map<String, Collection<String>> records = new TreeMap<>();

    /** The record that a call returns or that a field holds, by "streaming.call" or "Record.field". */
    final Map<String, String> results = new TreeMap<>();

    final Map<String, List<String>> choices = new TreeMap<>();

    Bound(Path folder, Map<String, String> moduleNames) throws Exception {
        readSources();
        readNames(folder, moduleNames);
        for (JavaClass type : new ClassFileImporter()
                .importPackages(
                        "dev.vicinity.lua.living",
                        "dev.vicinity.lua.ground",
                        "dev.vicinity.lua.navigation",
                        "dev.vicinity.lua.network",
                        "dev.vicinity.lua.api",
                        "dev.vicinity.lua.binding")) {
            readTables(type.reflect());
        }
        for (JavaClass type : new ClassFileImporter()
                .importPackages("dev.vicinity.info", "dev.vicinity.option", "dev.vicinity.patch")) {
            readValues(type.reflect());
        }
        tables.merge(
                "ComponentModule.DEFINITION",
                List.of("entered", "left", "collided", "arrived", Animators.ENDED, "wake", "catchUp", "told"),
                (hooks, events) ->
                        Stream.concat(hooks.stream(), events.stream()).toList());
        readValues(TerrainStats.class);
        readValues(RayHit.class);
        readValues(NavStats.class);
        readValues(ShardInfo.class);
        readValues(NetStats.class);
        readTables(Class.forName("dev.vicinity.lua.ViewModule"));
        readValues(Class.forName("dev.vicinity.lua.ViewModule$Size"));
        readValues(Class.forName("dev.vicinity.lua.Mouse$State"));
        readResults("streaming", Streaming.class);
        readResults("terrain", Terrain.class);
        readResults("physics", Physics.class);
        readResults("nav", Navigation.class);
        Map<String, Schema> components = Schemas.ofComponents();
        components.forEach((type, schema) -> tables.put("component:" + type, schema.fields()));
        Schemas.withinTerrain().forEach((name, schema) -> tables.put("TerrainFields." + name, schema.fields()));
        for (Tuning.Scope scope : Tuning.Scope.values()) {
            tables.put("tuning:" + scope.section(), scope.fields());
        }
        tables.put("components", components.keySet());
        choices.put("ComponentType", List.copyOf(components.keySet()));
        choices.put("ModuleName", List.copyOf(modules));
        choices.put("ModelName", assets("meshes."));
        choices.put("MaterialName", assets("materials."));
    }

    private void readSources() throws IOException {
        try (Stream<Path> files = Files.walk(Page.REPOSITORY.resolve("lua-bindings/src/main/java"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                String source = Files.readString(file);
                modules.addAll(Annotations.found(source, "\"(@builtin::[\\w.]+)\""));
                // A component's methods cannot be listed from Lua.
                Annotations.found(source, "function\\(\\s*\"Character\\.(\\w+)\"")
                        .forEach(method -> names.add("character." + method));
                Annotations.found(source, "function\\(\\s*\"Animator\\.(\\w+)\"")
                        .forEach(method -> names.add("animator." + method));
            }
        }
    }

    private void readNames(Path folder, Map<String, String> moduleNames) throws Exception {
        StringBuilder lua = new StringBuilder("local standard = ' " + STANDARD + " '\n").append("""
                local function members(prefix, value)
                  for name in pairs(type(value) == "table" and value or {}) do print(prefix .. "." .. name) end
                end
                for name, value in pairs(_G) do
                  if not standard:find(" " .. name .. " ") then print(name) members(name, value) end
                end
                for _, name in ipairs({ "attribute", "component" }) do
                  print("e." .. name) members("e." .. name, entity.find("Player")[name])
                end
                """);
        moduleNames.forEach((module, name) -> lua.append("members('" + name + "', require('" + module + "'))\n"));
        Result run = Command.headless(folder, lua.toString());
        assertThat(run.status()).as(run.err()).isZero();
        names.addAll(run.out().lines().toList());
    }

    private void readTables(Class<?> type) throws ReflectiveOperationException {
        for (Field field : type.getDeclaredFields()) {
            boolean isShape = field.getType().getSimpleName().equals("Shape");
            if (Modifier.isStatic(field.getModifiers())
                    && (isShape || field.getName().equals("PROPERTIES"))) {
                Object value = read(field, null);
                List<?> list = (List<?>) (isShape ? read(field.getType().getDeclaredField("names"), value) : value);
                tables.put(
                        type.getSimpleName() + "." + field.getName(),
                        list.stream().map(String::valueOf).toList());
            }
        }
    }

    private void readValues(Class<?> type) {
        String name = type.getSimpleName();
        if (type.isEnum()) {
            choices.put(
                    name,
                    Stream.of(type.getEnumConstants())
                            .map(constant -> constant.toString().toLowerCase(Locale.ROOT))
                            .toList());
        } else if (type.isRecord()) {
            List<RecordComponent> fields = List.of(type.getRecordComponents());
            records.put(name, fields.stream().map(RecordComponent::getName).toList());
            fields.forEach(field -> readResult(name + "." + field.getName(), field.getGenericType()));
        }
    }

    private void readResults(String module, Class<?> type) {
        for (Method method : type.getMethods()) {
            if (names.contains(module + "." + method.getName())) {
                readResult(module + "." + method.getName(), method.getGenericReturnType());
            }
        }
    }

    private void readResult(String place, Type type) {
        Annotations.found(type.getTypeName(), "dev\\.vicinity\\.(?:info|ground)\\.(?:\\w+\\$)*(\\w+)")
                .forEach(result -> results.put(place, result));
    }

    static Object read(Field field, Object owner) throws IllegalAccessException {
        field.setAccessible(true);
        return field.get(owner);
    }

    private static List<String> assets(String kind) {
        return BuiltinAssets.names().stream()
                .filter(name -> name.startsWith(BuiltinAssets.PREFIX + kind))
                .toList();
    }
}
