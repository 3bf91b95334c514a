package dev.vicinity.lua.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.luaj.vm2.LuaValue;

class LimitsTest extends SandboxFixture {
    private static final Duration BRIEF = Duration.ofMillis(250);
    private static final String SUM = "local function sum(n) if n == 0 then return 0 end return n + sum(n - 1) end\n";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "while true do end",
                "local function f() return f() end f()",
                "while true do pcall(function() while true do end end) end",
                "while true do xpcall(error, function() while true do end end) end",
                "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
                "while true do nested(function() end) end",
                "pcall(load('\\nwhile true do end', '=level.lua', 't', {}))",
                "table.sort({1, 2, 3}, function() while true do end end)",
                "pcall(string.find, ('a'):rep(60), ('a*'):rep(30) .. 'b')",
                "string.find(('a'):rep(4e6), ('a'):rep(2e6) .. 'b', 1, true)",
                "string.find(('('):rep(2e6), '%b()')",
                "local t = {} for _ = 1, 100 do t = {t, t} end json.encode(t)",
                "table.insert(setmetatable({}, {__len = function() return 2e9 end}), 1, 0)"
            })
    void endlessWorkIsStoppedWithItsLine(String work) {
        ScriptFailure failure = failure("\n" + work + "\nprint('went on')", Duration.ofMillis(50));

        assertThat(failure.timedOut()).isTrue();
        assertThat(failure).hasMessage("level.lua:2: stopped after running for 0.05 s");
        assertThat(output()).isEmpty();
        assertThat(run("for _ = 1, 1e5 do end print('usable')")).isEqualTo("usable");
    }

    @Test
    void aNestedCallThatIsStoppedCostsItsCallerNoTime() {
        define("limited", arguments -> sandbox.call(arguments.arg1(), LuaValue.NONE, Duration.ofMillis(600)));

        assertThat(run(
                        "print(pcall(limited, function() while true do end end)) for _ = 1, 1e4 do end print('outer')",
                        Duration.ofMillis(400)))
                .isEqualTo("false\tlevel.lua:1: stopped after running for 0.6 s\nouter");
    }

    @Test
    void slowCallsToTheEngineAreNotTheScriptsTime() {
        define("wait", arguments -> pause(Duration.ofMillis(arguments.toint(1))));
        define("hook", arguments -> sandbox.call(arguments.arg1(), LuaValue.NONE, Duration.ofMinutes(1)));
        define("edit", arguments -> {
            pause(BRIEF);
            sandbox.callInline(arguments.arg1(), LuaValue.NONE);
            return pause(BRIEF);
        });

        assertThat(run("""
                local function work() for _ = 1, 3000 do end end
                wait(300)
                for _ = 1, 30 do wait(10) end
                hook(function() local t = os.clock() repeat until os.clock() - t > 0.3 end)
                edit(work)
                work()
                print("in time")
                """, BRIEF)).isEqualTo("in time");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 30})
    void anEndlessLoopOfCallsToTheEngineIsStopped(int millisEach) {
        define("wait", arguments -> pause(Duration.ofMillis(millisEach)));

        assertThat(failure("while true do pcall(wait) end", Duration.ofMillis(20)))
                .hasMessage("level.lua:1: stopped after running for 0.02 s");
    }

    private static LuaValue pause(Duration duration) {
        LockSupport.parkNanos(duration.toNanos());
        return LuaValue.NONE;
    }

    @Test
    void deepRecursionNeedsNoJavaStack() throws Exception {
        assertThat(runOnStack(256 << 10, SUM + "print(sum(10000), coroutine.wrap(sum)(10000))"))
                .isEqualTo("50005000\t50005000");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "return 1 + f()",
                "return 1 + select(2, coroutine.wrap(function() return 1 + sum(-1) end)())",
                "coroutine.wrap(f)()",
                "nested(f)",
                "error(select(2, pcall(f)), 0)",
                "string.gsub('a', 'a', f)",
                "g = g or coroutine.wrap(function() while true do coroutine.yield() end end) g() f()",
                "return tostring(setmetatable({}, {__tostring = f}))"
            })
    void endlessRecursionCanBeCaughtOnAnyStack(String body) throws Exception {
        String source = SUM.strip() + " local function f() " + body + " end\nprint(pcall(f))\nprint(sum(100))";

        for (long stackBytes : new long[] {256 << 10, Sandbox.STACK_BYTES}) {
            assertThat(runOnStack(stackBytes, source))
                    .startsWith("false\tlevel.lua:1: ")
                    .contains("stack overflow")
                    .endsWith("\n5050");
        }
    }

    @Test
    void theTracebackOfAnOverflowIsShort() {
        assertThat(failure(SUM + "sum(-1)").traceback()).hasLineCount(21).endsWith("level.lua:2: in main chunk");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "quit()",
                "print(pcall(quit))",
                "xpcall(function() quit() error('x') end, print)",
                "nested(function() pcall(quit) print('inner') end)",
                "coroutine.resume(coroutine.create(function() pcall(quit) print('inner') end))"
            })
    void haltEndsEverythingQuietly(String statement) {
        define("quit", arguments -> {
            sandbox.halt();
            return LuaValue.NONE;
        });

        assertThat(run("print('before') " + statement + " print('after')")).isEqualTo("before");
        assertThat(run("print('later') error('x')")).isEmpty();
    }
}
