package dev.vicinity.lua.library;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.lua.sandbox.ProjectFolder;
import dev.vicinity.lua.sandbox.Sandbox;
import dev.vicinity.lua.sandbox.Text;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.luaj.vm2.LuaValue;

/** Every expected value here was written by the reference interpreter, Lua 5.2.4. */
class AgainstLua52Test {
    private static final String ARROW = " --> ";

    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
    private Path folder;
    private Sandbox sandbox;

    @BeforeEach
    void open() throws Exception {
        folder = Path.of(getClass().getResource("show.lua").toURI()).getParent();
        sandbox = new Sandbox(new ProjectFolder(folder), printed);
    }

    @AfterEach
    void close() {
        sandbox.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "format",
                "patterns",
                "strings",
                "numbers",
                "math",
                "bit32",
                "tables",
                "storage",
                "borders",
                "traversals",
                "dates"
            })
    void randomCallsGiveTheSameResults(String area) throws IOException {
        call(require("random_calls"), LuaValue.valueOf(area), LuaValue.valueOf(300));

        assertThat(printed.toString(StandardCharsets.UTF_8).lines())
                .containsExactlyElementsOf(Files.readAllLines(folder.resolve("random/" + area + ".txt")));
    }

    @Test
    @Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void randomProgramsRunOrAreRefusedAlike() throws IOException {
        call(require("random_programs"), LuaValue.valueOf(600));

        assertThat(printed.toString(StandardCharsets.UTF_8).lines())
                .containsExactlyElementsOf(Files.readAllLines(folder.resolve("random/programs.txt")));
    }

    @TestFactory
    Stream<DynamicTest> language() throws IOException {
        return cases("language");
    }

    @TestFactory
    Stream<DynamicTest> tables() throws IOException {
        return cases("tables");
    }

    @TestFactory
    Stream<DynamicTest> weakTables() throws IOException {
        return cases("weak-tables");
    }

    @TestFactory
    Stream<DynamicTest> runtimeErrors() throws IOException {
        return cases("runtime-errors");
    }

    @TestFactory
    Stream<DynamicTest> syntaxErrors() throws IOException {
        return cases("syntax-errors");
    }

    @TestFactory
    Stream<DynamicTest> tokens() throws IOException {
        return cases("tokens");
    }

    @TestFactory
    Stream<DynamicTest> coroutines() throws IOException {
        return cases("coroutines");
    }

    @TestFactory
    Stream<DynamicTest> packages() throws IOException {
        return cases("packages");
    }

    @TestFactory
    Stream<DynamicTest> finalizers() throws IOException {
        return cases("finalizers");
    }

    private Stream<DynamicTest> cases(String name) throws IOException {
        return Files.readAllLines(folder.resolve("cases/" + name + ".txt")).stream()
                .map(line -> line.split(ARROW, 2))
                .map(parts -> DynamicTest.dynamicTest(parts[0], () -> {
                    LuaValue result = call(require("run_case"), Text.toLua(parts[0]));
                    assertThat(sandbox.toText(result)).as(parts[0]).isEqualTo(parts[1]);
                }));
    }

    private LuaValue require(String module) {
        return call(sandbox.globals().get("require"), LuaValue.valueOf(module));
    }

    private LuaValue call(LuaValue function, LuaValue... arguments) {
        return sandbox.call(function, LuaValue.varargsOf(arguments), Duration.ZERO)
                .arg1();
    }
}
