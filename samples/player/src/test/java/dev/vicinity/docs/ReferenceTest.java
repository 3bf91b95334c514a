package dev.vicinity.docs;

import static org.assertj.core.api.Assertions.assertThat;

import com.jme3.asset.DesktopAssetManager;
import dev.vicinity.Entity;
import dev.vicinity.Vicinity;
import dev.vicinity.builtin.BuiltinAssets;
import dev.vicinity.record.Table;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compares the reference pages with what a running level really has. */
class ReferenceTest {
    private static final String MODULES = """
            local streaming = require("@builtin::systems.spatialStreaming.spatialStreaming")
            local view = require("@builtin::view")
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
                }) do
                  for name in pairs(module) do print(prefix .. "." .. name) end
                end
                """);
        String module = "streaming|view|entity|component|engine|input|log|e\\.attribute|e\\.component";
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
                  local default = type(value) == "number" and value or '`"' .. value .. '"`'
                  print("| `" .. name .. "` |" .. (name == "directory" and "" or " " .. default .. " |"))
                end
                """));
    }

    @Test
    void itHasEveryFieldOfTheBuiltInComponents() {
        try (Vicinity world = new Vicinity(new DesktopAssetManager(true))) {
            Entity entity = world.entities().spawn("all");
            for (String type : List.of("Model", "Light", "Camera", "StreamingSource")) {
                String rows = matches(reference, "(\\| `" + type + "` .*\n(?:\\| \\| .*\n)*)")
                        .get(0);
                assertThat(matches(rows, "`(\\w+)`"))
                        .containsAll(entity.addComponent(type, Table.EMPTY).fields());
            }
        }
    }

    @Test
    void itHasEveryBuiltInAsset() {
        assertThat(matches(section("## Assets"), "`(@builtin::[^`]+)`")).hasSameElementsAs(BuiltinAssets.names());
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
        for (String command : List.of("run", "bake", "export", "info")) {
            help.append(Run.command(folder, List.of(command, "--help")).stdout());
        }
        assertThat(matches(prose("docs/command.md"), "(--[a-z][a-z-]+)"))
                .hasSameElementsAs(matches(help.toString(), "(--[a-z][a-z-]+)"));
    }

    private List<String> printed(String lua) throws Exception {
        Run run = Run.level(folder, MODULES + lua);
        assertThat(run.status()).as(run.stderr()).isZero();
        assertThat(run.stdout()).isNotEmpty();
        return run.stdout().lines().toList();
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
