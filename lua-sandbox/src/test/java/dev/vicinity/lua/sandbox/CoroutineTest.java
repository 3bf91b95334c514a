package dev.vicinity.lua.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.luaj.vm2.LuaValue;

class CoroutineTest extends SandboxFixture {
    @Test
    void aCoroutineLastsFromOneCallToTheNext() {
        run("step = coroutine.wrap(function(n) while true do n = n + coroutine.yield(n) end end)");
        LuaValue step = sandbox.globals().get("step");

        assertThat(sandbox.call(step, LuaValue.valueOf(1), Duration.ZERO).toint(1))
                .isEqualTo(1);
        assertThat(sandbox.call(step, LuaValue.valueOf(5), Duration.ZERO).toint(1))
                .isEqualTo(6);
    }

    @Test
    void yieldingAcrossACallIsRefused() {
        assertThat(run("print(coroutine.resume(coroutine.create(function() nested(coroutine.yield) end)))"))
                .isEqualTo("false\tlevel.lua:1: attempt to yield across a callback from the engine");
        assertThat(failure("coroutine.yield()")).hasMessage("level.lua:1: attempt to yield from outside a coroutine");
    }

    @Test
    void aCallInsideACoroutineMayRunCoroutinesOfItsOwn() {
        assertThat(run("""
                print(coroutine.wrap(function()
                  coroutine.yield(nested(function() return coroutine.wrap(coroutine.yield)("inner") end))
                end)())
                """)).isEqualTo("inner");
    }

    @Test
    void anyNumberOfCoroutinesRunOnTheCallersThread() {
        Set<Thread> threads = new HashSet<>();
        define("noteThread", arguments -> LuaValue.valueOf(threads.add(Thread.currentThread())));

        assertThat(run("""
                local all, sum = {}, 0
                for i = 1, 30000 do
                  all[i] = coroutine.wrap(function() noteThread() coroutine.yield() return i end)
                  all[i]()
                end
                for _, resume in ipairs(all) do sum = sum + resume() end
                print(sum)
                """)).isEqualTo("450015000");
        assertThat(threads).containsExactly(Thread.currentThread());
    }

    @Test
    void closeDoesNotRunSuspendedCoroutines() {
        run("kept = coroutine.wrap(function() pcall(coroutine.yield) print('ran') end) kept()");

        sandbox.close();
        sandbox.call(sandbox.globals().get("kept"), LuaValue.NONE, Duration.ZERO);

        assertThat(output()).isEmpty();
    }

    @Test
    void aCoroutineThatWasStoppedIsDead() {
        failure("""
                inner = coroutine.create(function() while true do end end)
                outer = coroutine.create(coroutine.resume)
                coroutine.resume(outer, inner)
                """, Duration.ofMillis(50));

        assertThat(run("print(coroutine.status(inner), coroutine.status(outer), (select(2, coroutine.running())))"))
                .isEqualTo("dead\tdead\ttrue");
    }

    /** Lua 5.2 allows the first of these, and refuses the others. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            dofile('asks.lua')                                                        | 2
            require('asks')                                                           | 2
            (function() local t = {3, 1, 2} table.sort(t, greater) return t[1] end)() | 3
            (function() local t = {o, o} table.sort(t) return #t end)()               | 2
            (('ab'):gsub('.', ask))                                                   | 22
            (('ab'):gsub('.', o))                                                     | 22
            tostring(o)                                                               | 2
            ('%s-%3s'):format(o, o)                                                   | 2-  2
            pairs(o)                                                                  | 2
            ipairs(o)                                                                 | 2
            table.concat(o)                                                           | xy
            select('#', table.unpack(o))                                              | 2
            table.remove(o)                                                           | y
            load(function() done = not done return done and 'return ' .. ask() or nil end)() | 2
            select(2, xpcall(error, ask))                                             | 2
            o                                                                         | 2
            """)
    void aCoroutineCanYieldFromInsideTheLibrary(String expression, String expected) {
        write("asks.lua", "return ask()");

        assertThat(run("""
                function ask() return coroutine.yield("asked") end
                local function greater(a, b) ask() return a > b end
                local o = setmetatable({ "x", "y" },
                  { __index = ask, __tostring = ask, __pairs = ask, __ipairs = ask, __len = ask, __lt = ask })
                local resume = coroutine.wrap(function() print((%s)) end)
                assert(resume() == "asked")
                while resume(2) do end
                """.formatted(expression))).isEqualTo(expected);
    }
}
