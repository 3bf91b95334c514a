package dev.vicinity.lua.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vicinity.lua.table.ScriptTable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaUserdata;
import org.luaj.vm2.LuaValue;

class ErrorReportingTest extends SandboxFixture {
    @BeforeEach
    void defineFailingHostValues() {
        define("refuse", arguments -> {
            throw new ScriptError("no é😀");
        });
        sandbox.globals().set("handle", new LuaUserdata("door") {
            @Override
            public LuaValue get(LuaValue key) {
                throw new ScriptError("no é😀");
            }

            @Override
            public void set(LuaValue key, LuaValue value) {
                throw new ScriptError("no é😀");
            }
        });
        sandbox.globals().set("fields", new ScriptTable() {
            @Override
            public void rawset(LuaValue key, LuaValue value) {
                throw new ScriptError("no é😀");
            }
        });
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "refuse()",
                "return refuse()",
                "return refuse(1, 2, 3, 4)",
                "local a, b = refuse(1, 2, 3, 4)",
                "return handle.x",
                "handle.x = 1",
                "fields.x = 1",
                "table.insert(fields, 1)",
                "return setmetatable({}, {__index = handle}).x",
                "setmetatable({}, {__newindex = handle}).x = 1",
                "for _ in refuse do end",
                "return ('a'):gsub('a', refuse)",
                "return nested(refuse)",
                "error(select(2, pcall(refuse)), 0)",
                "error(select(2, coroutine.resume(coroutine.create(refuse))), 0)"
            })
    void aHostErrorHasTheLineOfTheCall(String statement) {
        String function = "local function f()\n" + statement + "\nend\n";

        assertThat(run(function + "print(pcall(f))")).isEqualTo("false\tlevel.lua:2: no é😀");
        assertThat(failure(function + "f()")).hasMessage("level.lua:2: no é😀");
    }

    @Test
    void aFailureInANestedCallIsAnOrdinaryErrorOutside() {
        String function = "local function f()\nlocal e; return e.x\nend\n";
        String message = "level.lua:2: attempt to index local 'e' (a nil value)";

        assertThat(run(function + "print(pcall(nested, f))")).isEqualTo("false\t" + message);
        assertThat(failure(function + "nested(nested, f)")).hasMessage(message);
    }

    @Test
    void aCaughtErrorDoesNotLendItsLineToTheNext() {
        assertThat(failure("pcall(function() refuse() end)\n\nrefuse()")).hasMessage("level.lua:3: no é😀");
    }

    @Test
    void javaExceptionsShowNoJavaNames() {
        define("state", arguments -> {
            throw new IllegalStateException("the world is closed");
        });
        define("disk", arguments -> {
            throw new UncheckedIOException(new IOException("disk full"));
        });
        define("cast", arguments -> (LuaTable) arguments.arg1());
        define("checked", arguments -> arguments.checktable(1));

        assertThat(failure("state()")).hasMessage("level.lua:1: the world is closed");
        assertThat(failure("disk()")).hasMessage("level.lua:1: disk full");
        assertThat(failure("checked(1)")).hasMessage("level.lua:1: bad argument: table expected, got number");
        assertThat(failure("cast(1)"))
                .hasMessage("level.lua:1: internal error in a built-in function")
                .hasRootCauseInstanceOf(ClassCastException.class);
    }

    @Test
    void anErrorOfAnyValueLeavesWithAPosition() {
        assertThat(failure("\nerror('bare', 0)")).hasMessage("level.lua:2: bare");
        assertThat(failure("error({})")).hasMessage("level.lua:1: (error object is a table value)");
        assertThat(failure("error(setmetatable({}, {__tostring = function() return 'mine' end}))"))
                .hasMessage("level.lua:1: mine");
        assertThat(failure("error(setmetatable({}, {__tostring = error}))"))
                .hasMessage("level.lua:1: (error object is a table value)");
    }

    @Test
    void theTracebackListsLuaFunctionsOnly() {
        String functions = "local function inner()\nrefuse()\nend\nlocal function outer()\nnested(inner)\nend\n";
        String frames = "\tlevel.lua:2: in function <level.lua:1>\n\tlevel.lua:5: in function <level.lua:4>\n"
                + "\tlevel.lua:7: in main chunk";

        ScriptFailure failure = failure(functions + "outer()");

        assertThat(failure.traceback()).isEqualTo(frames);
        assertThat(failure.timedOut()).isFalse();
        assertThat(run(functions + "print(select(2, xpcall(outer, debug.traceback)))"))
                .isEqualTo("level.lua:2: no é😀\nstack traceback:\n" + frames);
    }

    @Test
    void aMessageHandlerIsCalledFromWhereTheErrorBegan() {
        assertThat(run("""
                local function handler() return debug.traceback("1", 1) .. debug.traceback("\\n2", 2) end
                local function fail() refuse() end
                print(select(2, xpcall(fail, handler)))
                """).lines())
                .containsExactly(
                        "1",
                        "stack traceback:",
                        "\tlevel.lua:1: in function <level.lua:1>",
                        "\tlevel.lua:2: in function <level.lua:2>",
                        "\tlevel.lua:3: in main chunk",
                        "2",
                        "stack traceback:",
                        "\tlevel.lua:2: in function <level.lua:2>",
                        "\tlevel.lua:3: in main chunk");
    }

    @Test
    void aCoroutineHasATraceback() {
        assertThat(run("local co = coroutine.create(function()\nrefuse() end)\n"
                        + "coroutine.resume(co); print(debug.traceback(co))"))
                .isEqualTo("stack traceback:\n\tlevel.lua:2: in function <level.lua:1>");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--\n\n", "\uFEFF--\r\n\r\n", "#!/usr/bin/env vicinity\n\n", "\uFEFF#!vicinity\r\n--é\r\n"})
    void linesAreRightHoweverTheFileWasSaved(String start) {
        String name = "niveaux/" + "très long 😀 ".repeat(12) + ".lua";

        assertThatThrownBy(() -> sandbox.runFile(write("a.lua", start + "refuse()"), name, Duration.ZERO))
                .hasMessage(name + ":3: no é😀");
        assertThatThrownBy(() -> sandbox.runFile(write("a.lua", start + "x = = 1"), name, Duration.ZERO))
                .isInstanceOf(ScriptFailure.class)
                .hasMessage(name + ":3: unexpected symbol near '='");
    }

    @Test
    void tooManyLocalsAreNamedAsSuch() {
        assertThat(failure("local a = 1\n".repeat(201)))
                .hasMessageStartingWith("level.lua:201: too many local variables");
    }

    @Test
    void aMissingScriptIsAFailure() {
        assertThatThrownBy(() -> sandbox.runFile(project.resolve("gone.lua"), "gone.lua", Duration.ZERO))
                .isInstanceOf(ScriptFailure.class)
                .hasMessage("cannot read 'gone.lua': no such file");
    }

    @Test
    void runningOutOfMemoryIsAScriptError() {
        define("allocate", arguments -> LuaValue.valueOf(new byte[Integer.MAX_VALUE]));

        assertThat(failure("\nallocate()")).hasMessage("level.lua:2: not enough memory");
        assertThat(run("print(pcall(string.rep, 'ab', 2^40))")).isEqualTo("false\tlevel.lua:1: not enough memory");
    }
}
