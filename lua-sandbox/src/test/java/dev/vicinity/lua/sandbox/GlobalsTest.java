package dev.vicinity.lua.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.lua.table.ScriptTable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

class GlobalsTest extends SandboxFixture {
    /** As the manual of Lua 5.2 says. Its own compiler shares the first nil with the one before the label. */
    @Test
    void aLocalAfterALabelIsNilEachTime() {
        assertThat(run("""
                local rounds = 0
                local before
                ::again::
                local fresh
                print(fresh)
                fresh, rounds = true, rounds + 1
                if rounds < 2 then goto again end
                """)).isEqualTo("nil\nnil");
    }

    @Test
    void scriptsGetNothingThatReachesOutside() {
        assertThat(run("""
                for _, t in ipairs { _G, os, debug, vfs } do
                  local names = {}
                  for name in pairs(t) do names[#names + 1] = name end
                  table.sort(names)
                  print(table.concat(names, " "))
                end
                print(string.dump)
                """).lines())
                .containsExactly(
                        "_G _VERSION assert bit32 collectgarbage coroutine debug dofile error getmetatable ipairs json"
                                + " load loadfile loadstring math nested next os package pairs pcall print rawequal rawget"
                                + " rawlen rawset require select setmetatable string table tonumber tostring type"
                                + " unpack vfs xpcall",
                        "clock date difftime time",
                        "traceback",
                        "read",
                        "nil");
    }

    @Test
    void bytecodeIsRefused() {
        assertThat(run("print(load('\\27Lua', '=blob', 'bt'))"))
                .isEqualTo("nil\tblob: attempt to load a binary chunk (only source text can be loaded)");
    }

    @Test
    void printWritesBytesAsTheyAre() {
        run("print('\\255\\0', 1.5)");

        assertThat(printed.toByteArray()).containsExactly(255, 0, '\t', '1', '.', '5', '\n');
    }

    @Test
    void twoSandboxesShareNeitherStringsNorRandomNumbers() {
        String source = "print(('a'):upper(), math.random(1e9), math.random())";
        String first = run(source);
        run("string.upper = nil; getmetatable('').__index = {}");

        printed.reset();
        try (Sandbox other = new Sandbox(new ProjectFolder(project), printed)) {
            other.runFile(write("other.lua", source), "other.lua", Duration.ZERO);
        }

        assertThat(output()).isEqualTo(first).startsWith("A\t");
        assertThat(failure(source)).hasMessage("level.lua:1: attempt to call method 'upper' (a nil value)");
    }

    @Test
    void aSeedDecidesTheRandomNumbers() {
        String draw = " print(math.random(), math.random(1e9))";

        assertThat(run("math.randomseed(7)" + draw))
                .isEqualTo(run("math.randomseed(7)" + draw))
                .isNotEqualTo(run("math.randomseed(8)" + draw));
    }

    @Test
    void randomCoversItsWholeRangeAndNoMore() {
        assertThat(run("""
                local seen = {}
                for _ = 1, 500 do seen[math.random(-1, 1)] = true; seen[10 + math.random(2)] = true end
                local found = {}
                for n in pairs(seen) do found[#found + 1] = n end
                table.sort(found)
                print(table.concat(found, " "))
                """)).isEqualTo("-1 0 1 11 12");
    }

    @Test
    void sortIsStableAndSurvivesASloppyOrder() {
        assertThat(run("""
                local t = { "bb", "a", "ab", "c", "aa" }
                table.sort(t, function(x, y) return #x < #y end)
                print(table.concat(t, " "))
                t = { 3, 1, 3, 2, 3, 1 }
                table.sort(t, function(x, y) return x <= y end)
                print(table.concat(t, " "))
                """)).isEqualTo("a c bb ab aa\n1 1 2 3 3 3");
    }

    @Test
    void theLibraryGoesThroughTheOverridesOfAHostTable() {
        LuaTable backing = new ScriptTable();
        List<String> stored = new ArrayList<>();
        sandbox.globals().set("live", new ScriptTable() {
            @Override
            public LuaValue rawget(LuaValue key) {
                return backing.rawget(key);
            }

            @Override
            public void rawset(LuaValue key, LuaValue value) {
                stored.add(value.typename());
                backing.rawset(key, value);
            }

            @Override
            public Varargs next(LuaValue key) {
                return backing.next(key);
            }

            @Override
            public int rawlen() {
                return backing.rawlen();
            }
        });

        assertThat(run("""
                for _, s in ipairs { "c", "a", "x" } do table.insert(live, s) end
                table.remove(live)
                table.insert(live, 1, "b")
                table.sort(live)
                print(#live, table.concat(live), json.encode(live), table.unpack(live))
                live.n = 1
                live.n = "2"
                print(type(live.n))
                """)).isEqualTo("3\tabc\t[\"a\",\"b\",\"c\"]\ta\tb\tc\nstring");
        assertThat(stored).doesNotContain("boolean");
    }

    @Test
    void negativeZeroIsZeroInTextAndToTheEngine() {
        define("bits", arguments -> LuaValue.valueOf(Double.doubleToRawLongBits(arguments.checkdouble(1)) + ""));

        assertThat(run("local z = -0 print(1 / z, z, 'cell ' .. z, ('%.1f'):format(z), json.encode { z }, bits(z))"))
                .isEqualTo("-inf\t0\tcell 0\t0.0\t[0]\t0");
    }

    @Test
    void aFinalizerRunsAfterACallbackOnceJavaHasCollected() {
        run("setmetatable({}, { __gc = function() print('finalized') end })");

        while (output().isEmpty()) {
            System.gc();
            sandbox.call(sandbox.globals().get("type"), LuaValue.TRUE, Duration.ZERO);
        }

        assertThat(output()).isEqualTo("finalized");
    }

    @Test
    void toTextIsTostring() {
        run("named = setmetatable({}, {__tostring = function() return 'é😀' end})");

        assertThat(sandbox.toText(sandbox.globals().get("named"))).isEqualTo("é😀");
        assertThat(sandbox.toText(LuaValue.valueOf(1234567.891))).isEqualTo("1234567.891");
        assertThat(sandbox.toText(sandbox.globals().get("nested"))).matches("function: 0x\\p{XDigit}{8}");
    }
}
