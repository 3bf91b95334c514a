package dev.vicinity.lua.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.luaj.vm2.LuaValue;

class CoroutineTest extends SandboxFixture {
    private final List<Thread> threads = new ArrayList<>();

    @BeforeEach
    void defineThreadProbe() {
        define("noteThread", arguments -> {
            threads.add(Thread.currentThread());
            return LuaValue.NONE;
        });
    }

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
    void closeEndsSuspendedCoroutinesWithoutRunningThem() throws InterruptedException {
        run("kept = coroutine.wrap(function() noteThread() pcall(coroutine.yield) print('ran') end) kept()");
        Thread thread = threads.get(0);
        assertThat(thread.isAlive()).isTrue();
        assertThat(thread.isDaemon()).isTrue();

        sandbox.close();

        assertEnds(thread);
        assertThat(output()).isEmpty();
    }

    @Test
    void abandonedCoroutinesAreEndedAndKeptOnesAreNot() throws InterruptedException {
        String printedAfterwards = run("""
                local function body() noteThread() coroutine.yield() return "still here" end
                local kept = coroutine.wrap(body)
                kept()
                local function abandon() coroutine.wrap(body)() end
                for _ = 1, 1500 do abandon() end
                print(kept())
                """);

        assertThat(printedAfterwards).isEqualTo("still here");
        assertEnds(threads.get(1));
    }

    private static void assertEnds(Thread thread) throws InterruptedException {
        thread.join(30_000);
        assertThat(thread.isAlive()).isFalse();
    }
}
