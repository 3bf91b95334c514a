package dev.vicinity.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.builtin.BuiltinAssets;
import dev.vicinity.builtin.BuiltinSounds;
import dev.vicinity.internal.component.Schema;
import dev.vicinity.player.Command;
import dev.vicinity.player.Command.Result;
import dev.vicinity.record.Table;
import dev.vicinity.record.Values;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compares the reference pages with what a running level really has. */
class ReferenceTest {
    private static final String MODULES = """
            local streaming = require("@builtin::systems.spatialStreaming.spatialStreaming")
            local view = require("@builtin::view")
            local nav = require("@builtin::systems.navigation")
            local terrain = require("@builtin::systems.terrainSystem")
            local culling = require("@builtin::systems.culling")
            local assets = require("@builtin::assets")
            local e = entity.find("Player")
            """;

    private final String reference = prose("docs/lua-reference.md");

    @TempDir
    Path folder;

    @Test
    void itHasEveryFunctionOfTheModulesAndNoOther() throws Exception {
        List<String> real = printed("""
                for prefix, module in pairs({
                  streaming = streaming, view = view, entity = entity, component = component, engine = engine,
                  input = input, log = log, ["e.attribute"] = e.attribute, ["e.component"] = e.component,
                  terrain = terrain, physics = physics, culling = culling, assets = assets, nav = nav,
                }) do
                  for name in pairs(module) do print(prefix .. "." .. name) end
                end
                """);
        String module =
                "assets|streaming|culling|view|terrain|physics|nav|entity|component|engine|input|log|e\\.attribute|e\\.component";
        assertThat(matches(reference, "`((?:" + module + ")\\.\\w+)")).hasSameElementsAs(real);
    }

    @Test
    void everyGlobalThatLuaDoesNotHaveIsInTheManual() throws Exception {
        String standard = "_G _VERSION assert bit32 collectgarbage coroutine debug dofile error getmetatable ipairs "
                + "load loadfile math next os pairs pcall print rawequal rawget rawlen rawset require select "
                + "setmetatable string table tonumber tostring type xpcall";
        List<String> known =
                matches(reference + prose("docs/lua-language.md") + standard.replaceAll("^| ", "`"), "`(\\w+)");
        assertThat(printed("for name in pairs(_G) do print(name) end")).isSubsetOf(known);
    }

    @Test
    void itHasEveryStat() throws Exception {
        assertThat(matches(section("### Stats"), "`(\\w+)`"))
                .hasSameElementsAs(printed("for name in pairs(streaming.stats()) do print(name) end"));
    }

    @Test
    void itHasEverySettingWithItsDefault() throws Exception {
        assertThat(section("### Settings")).contains(printed("""
                for name, value in pairs(streaming.config()) do
                  local default = type(value) == "string" and '`"' .. value .. '"`' or tostring(value)
                  if type(value) == "table" then default = value.x .. ", " .. value.z end
                  print("| `" .. name .. "` |" .. (name == "directory" and "" or " " .. default .. " |"))
                end
                """));
    }

    @Test
    void itHasTheDefaultsOfALayerAndOfASource() throws Exception {
        assertThat(section("### Layers")).contains(printed("""
                streaming.setLayer("plain", {})
                local layer = streaming.layers()[#streaming.layers()]
                for _, name in ipairs({ "name", "effectiveState", "cells", "groups", "entities" }) do layer[name] = nil end
                for name, value in pairs(layer) do
                  print("| `" .. name .. "` | " .. (type(value) == "string" and '`"' .. value .. '"`' or tostring(value)))
                end
                """));
        assertThat(section("## Built-in components")).contains(printed("""
                streaming.addSource({})
                for _, name in ipairs({ "mode", "priority", "lookAhead", "shape", "nearRadius" }) do
                  print("| `" .. name .. "` | " .. json.encode(streaming.sources()[1][name]) .. " |")
                end
                """));
    }

    @Test
    void itHasEveryFieldOfTheBuiltInComponentsWithItsDefault() throws Exception {
        Map<String, Schema> schemas = Schemas.ofComponents();
        Schemas.withinTerrain().forEach((name, schema) -> schemas.put(name.toLowerCase(Locale.ROOT), schema));
        schemas.forEach((type, schema) -> {
            String rows = matches(reference, "\n\\| `" + type + "` (.*\n(?:\\| \\| .*\n)*)")
                    .get(0);
            Map<String, String> defaults = defaults(rows);
            assertThat(defaults.keySet()).as(type).hasSameElementsAs(schema.fields());
            defaults.forEach((field, written) -> {
                Object real = schema.get(Table.EMPTY, field);
                // A colour or a vector is given in words.
                if (real instanceof Double || real instanceof Boolean || written.startsWith("`")) {
                    assertThat(written.replace("`", "")).as(type + "." + field).isEqualTo(Values.describe(real));
                }
            });
        });
    }

    @Test
    void itHasEveryBuiltInAsset() {
        assertThat(matches(section("## Assets"), "`(@builtin::[^`]+)`"))
                .hasSameElementsAs(Stream.concat(BuiltinAssets.names().stream(), BuiltinSounds.names().stream())
                        .toList());
    }

    @Test
    void everyKeyThatItNamesIsAKey() throws Exception {
        List<String> keys = matches(section("## input"), "`(\"\\w+\")`");
        String lua =
                keys.stream().map(key -> "print(input.isDown(" + key + "))\n").collect(Collectors.joining());
        assertThat(printed(lua)).hasSameSizeAs(keys).containsOnly("false");
    }

    @Test
    void theCommandsPageHasEveryOption() throws Exception {
        StringBuilder help = new StringBuilder();
        for (String command :
                List.of("run", "edit", "serve", "shards", "tune", "bake", "export", "info", "diff", "merge", "pack")) {
            help.append(Command.run(folder, command, "--help").out().replaceAll("--\\[no-]([a-z-]+)", "--$1 --no-$1"));
        }
        assertThat(matches(prose("docs/command.md"), "(--[a-z][a-z-]+)"))
                .hasSameElementsAs(matches(help.toString(), "(--[a-z][a-z-]+)"));
    }

    private List<String> printed(String lua) throws Exception {
        Result run = Command.headless(folder, MODULES + lua);
        assertThat(run.status()).as(run.err()).isZero();
        assertThat(run.out()).isNotEmpty();
        return run.out().lines().toList();
    }

    /** By field. A row may give several fields, and a default for each or one for all. */
    private static Map<String, String> defaults(String rows) {
        Map<String, String> defaults = new TreeMap<>();
        for (MatchResult row : Annotations.all(rows, "^[| ]+(`[^|]+)\\|([^|]*)\\|")) {
            List<String> fields = matches(row.group(1), "`(\\w+)`");
            List<String> values = List.of(row.group(2).strip().split(", ", -1));
            for (int i = 0; i < fields.size(); i++) {
                defaults.put(fields.get(i), values.get(Math.min(i, values.size() - 1)));
            }
        }
        return defaults;
    }

    private String section(String heading) {
        return matches(reference, "(?s)\n" + heading + "\n(.*?)\n#").get(0);
    }

    private static String prose(String page) {
        return Page.read(Path.of(page)).prose();
    }

    private static List<String> matches(String text, String pattern) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }
}
