package dev.vicinity.lua.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.luaj.vm2.LuaValue;

class ProjectFilesTest extends SandboxFixture {
    @Test
    void aModuleLoadsOnceUnderAnyOfItsNames() {
        write("lib/côte.lua", "\uFEFFprint('loading', ...)\r\nreturn {}");
        write("kit/init.lua", "");

        assertThat(
                        run(
                                "print(require('lib.côte') == require('lib/côte'), require('./lib/côte') ~= nil, require('kit'))"))
                .isEqualTo("loading\tlib.côte\tlib/côte.lua\ntrue\ttrue\ttrue");
    }

    @Test
    void aProjectFileComesBeforeAStandardTable() {
        write("json.lua", "return 'own'");

        assertThat(run("print(require('json'), require('math') == math)")).isEqualTo("own\ttrue");
    }

    @Test
    void aMissingModuleNamesTheFilesTried() {
        assertThat(failure("\nrequire('java.lang.System')"))
                .hasMessage("level.lua:2: module 'java.lang.System' not found:"
                        + " the project has no java/lang/System.lua or java/lang/System/init.lua");
    }

    @Test
    void aCycleIsSpelledOut() {
        write("top.lua", "require('a')");
        write("a.lua", "require('b')");
        write("b.lua", "\nrequire('a')");

        assertThat(failure("require('top')"))
                .hasMessage("b.lua:2: modules require each other in a cycle: a.lua -> b.lua -> a.lua");
    }

    @Test
    void aModuleThatFailedCanBeRequiredAgain() {
        write("lib/a.lua", "\nx = = 1");
        assertThat(failure("require('lib.a')")).hasMessage("lib/a.lua:2: unexpected symbol near '='");

        write("lib/a.lua", "return 5");
        assertThat(run("print((require('lib.a')))")).isEqualTo("5");
    }

    @Test
    void theHostProvidesModules() {
        sandbox.provide("clock", LuaValue.valueOf("provided"));

        assertThat(run("print(require('clock'))")).isEqualTo("provided");
    }

    @Test
    void aModuleRunsAgainOnceItIsClearedFromLoaded() {
        write("lib/count.lua", "runs = (runs or 0) + 1 return runs");

        assertThat(run("""
                print(require("lib.count"), require("lib/count"))
                package.loaded["lib.count"] = nil
                print(require("lib.count"), require("lib.count"))
                """)).isEqualTo("1\t1\n2\t2");
    }

    @Test
    void aModuleThatPutsItselfInLoadedMayBeInACycle() {
        write("a.lua", "local a = {} package.loaded[...] = a a.b = require('b')");
        write("b.lua", "return { a = require('a') }");

        assertThat(run("print(require('a').b.a == require('a'))")).isEqualTo("true");
    }

    @Test
    void aModuleLeftHalfRunInACoroutineIsNoCycle() {
        write("slow.lua", "if not select(2, coroutine.running()) then coroutine.yield() end return 1");

        assertThat(run("coroutine.wrap(require)('slow') print(require('slow'))"))
                .isEqualTo("1");
    }

    @Test
    void theSearchPathCanChangeButNotLeaveTheProject() {
        write("vendor/tool.lua", "return 'tool'");
        write("../outside.lua", "return 'outside'");

        assertThat(run("""
                package.path = "../?.lua;./vendor/?.lua;" .. package.path
                print(require("tool"), package.searchpath("tool", package.path), (pcall(require, "outside")))
                print(pcall(package.searchpath, "outside", "../?.lua"))
                print(package.loadlib("vendor/tool.lua", "*"))
                """).lines())
                .containsExactly(
                        "tool\t./vendor/tool.lua\tfalse",
                        "false\tlevel.lua:3: '../outside.lua' is outside the project folder",
                        "nil\tscripts cannot load native code\tabsent");
    }

    @ParameterizedTest
    @CsvSource({"windows-1252, 3", "UTF-16, 1", "UTF-16LE, 1", "UTF-16BE, 1", "x-UTF-16LE-BOM, 1"})
    void aScriptThatIsNotUtf8IsRefused(String encoding, int line) throws IOException {
        Path file = Files.writeString(project.resolve("a.lua"), "--\r\n\r\nprint('café')", Charset.forName(encoding));
        String message = "a.lua:" + line + ": this is not UTF-8 text; save the file as UTF-8";

        assertThatThrownBy(() -> sandbox.runFile(file, "a.lua", Duration.ZERO)).hasMessage(message);
        assertThat(failure("require('a')")).hasMessage(message);
        assertThat(failure("dofile('a.lua')")).hasMessage(message);
        assertThat(run("print(loadfile('a.lua'))")).isEqualTo("nil\t" + message);
    }

    @Test
    void readGivesTheBytes() throws IOException {
        Files.write(project.resolve("data.bin"), new byte[] {0, -1, '\r', '\n'});

        assertThat(run("print(vfs.read('data.bin'):byte(1, -1))")).isEqualTo("0\t255\t13\t10");
        assertThat(failure("vfs.read('gone')")).hasMessage("level.lua:1: cannot read 'gone': no such file");
        assertThat(failure("vfs.read('.')")).hasMessage("level.lua:1: cannot read '.': it is a folder");
    }

    @Test
    void dofileAndLoadfileRunProjectFiles() {
        write("value.lua", "return x or 'none'");

        assertThat(run("print(dofile('value.lua'), loadfile('value.lua', 't', {x = 1})(), loadfile('gone.lua'))"))
                .isEqualTo("none\t1\tnil\tlevel.lua:1: cannot read 'gone.lua': no such file");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "vfs.read('../a.lua')",
                "dofile('../a.lua')",
                "require('../a')",
                "error(select(2, loadfile('../a.lua')), 0)"
            })
    void noFunctionReadsOutsideTheProject(String statement) {
        write("../a.lua", "return 1");

        assertThat(failure(statement)).hasMessage("level.lua:1: '../a.lua' is outside the project folder");
    }

    @Test
    void aProjectCanBeInsideAJar() throws IOException {
        try (FileSystem jar = FileSystems.newFileSystem(temporary.resolve("a.jar"), Map.of("create", "true"))) {
            Path root = Files.createDirectories(jar.getPath("samples/town/lib")).getParent();
            Files.writeString(root.resolve("lib/name.lua"), "return 'town'");
            Files.writeString(root.resolve("main.lua"), "print(require('lib.name'), pcall(vfs.read, '../other'))");
            ProjectFolder folder = new ProjectFolder(root);

            try (Sandbox inJar = new Sandbox(folder, printed)) {
                inJar.runFile(folder.resolve("main.lua"), "main.lua", Duration.ZERO);
            }
        }

        assertThat(output()).isEqualTo("town\tfalse\tmain.lua:1: '../other' is outside the project folder");
    }
}
