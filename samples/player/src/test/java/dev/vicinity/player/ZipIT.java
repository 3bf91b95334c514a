package dev.vicinity.player;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.player.Command.Result;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The zip as a user meets it: unpacked by unzip, and started from a shell in an ASCII locale. */
@EnabledOnOs({OS.LINUX, OS.MAC})
@DisabledIfSystemProperty(named = "release.phase", matches = "none")
class ZipIT {
    private static final String NAME = "vicinity-" + System.getProperty("vicinity.version");
    private static final String CODE_OR_FONT = ".*\\.(class|so|dll|dylib|ttf|otf|fnt)";

    @TempDir
    static Path installed;

    @TempDir
    Path folder;

    @BeforeAll
    static void unpack() throws Exception {
        Result unpacked = shell(installed, "unzip -q \"$ZIP\" -d 'my tools'");
        assertThat(unpacked.status()).as(unpacked.err()).isZero();
    }

    @Test
    void itMakesAndRunsAProjectThroughLinksWithAccentsEverywhere() throws Exception {
        // Only the shell touches these names, since the tests' own locale may be ASCII too.
        Result run = shell(folder, """
                trap 'rm -rf ./*é*' EXIT
                cp -R "$UNPACKED" 'outil é'
                mkdir 'links é' 'more é'
                ln -s '../outil é/bin/vicinity' 'links é/first'
                ln -s "$PWD/links é/first" 'more é/vicinity'
                PATH="$PWD/more é:$PATH"
                vicinity new 'forêt été'
                echo 'print(engine.args[1], #engine.args[2], engine.args[3])' >> 'forêt été/level.lua'
                vicinity run 'forêt été/level.lua' --headless -- 'déjà  vu' '' '*'
                """);
        assertThat(run.err()).startsWith("ran 600 frames");
        assertThat(run.out()).contains("vicinity run 'forêt été/level.lua'").endsWith("déjà  vu\t0\t*\n");
        assertThat(run.status()).isZero();
    }

    @Test
    void theExitStatusIsPassedOn() throws Exception {
        assertThat(shell(folder, "echo 'engine.quit(42)' > q.lua; vicinity run q.lua --headless")
                        .status())
                .isEqualTo(42);
    }

    @ParameterizedTest
    @CsvSource({"Linux, 17.0.2, ''", "Linux, 26-ea, ''", "Darwin, 21, -XstartOnFirstThread|-Djava.awt.headless=true|"})
    void javaGetsThePlatformsFlagsAndThenTheUsers(String system, String version, String flags) throws Exception {
        standIn("uname", "echo " + system);
        standInJava(version);
        Result run = shell(folder, """
                PATH="$PWD/a jdk/bin:$PATH" JAVA_HOME="$PWD/a jdk" JAVA_OPTS='-Xmx1g *' vicinity run 'a b'
                """);
        Path jar = unpacked().toRealPath().resolve("lib/vicinity.jar");
        assertThat(run.out()).as(run.err()).isEqualTo(flags + "-Xmx1g|*|-jar|" + jar + "|run|a b|");
    }

    @ParameterizedTest
    @CsvSource({"1.8.0_402", "11.0.22", "16"})
    void anOldJavaIsRefused(String version) throws Exception {
        standInJava(version);
        assertRefused("JAVA_HOME=\"$PWD/a jdk\" vicinity", "is Java " + version + ", which is too old");
    }

    @Test
    void aMissingJavaIsNamed() throws Exception {
        assertRefused("JAVA_HOME=/nowhere vicinity", "JAVA_HOME is /nowhere, which has no bin/java");
        assertRefused("""
                printf '#!/bin/sh\\nexec %s "$@"' "$(command -v dirname)" > dirname; chmod +x dirname
                JAVA_HOME= PATH=$PWD "$UNPACKED/bin/vicinity"
                """, "no Java was found");
        // macOS has such a java until one is installed.
        standIn("java", "echo 'Unable to locate a Java Runtime.' >&2; exit 1");
        assertRefused("JAVA_HOME= PATH=\"$PWD/a jdk/bin:$PATH\" vicinity", "Unable to locate a Java Runtime.");
    }

    @Test
    void theWindowsLauncherHasWindowsLineEnds() throws Exception {
        assertThat(Files.readString(unpacked().resolve("bin/vicinity.cmd")))
                .startsWith("@echo off\r\n")
                .doesNotContainPattern("[^\r]\n|\r\r");
    }

    @Test
    void theManualsLinksLeadToFilesInTheZip() throws Exception {
        assertThat(unpacked().resolve("docs/tutorial.md")).isNotEmptyFile();
        try (var files = Files.walk(unpacked())) {
            for (Path page :
                    files.filter(file -> file.toString().endsWith(".md")).toList()) {
                String prose = Files.readString(page).replaceAll("(?s)```.*?```", "");
                assertThat(Pattern.compile("]\\(([^)#]+)")
                                .matcher(prose)
                                .results()
                                .map(link -> URI.create(link.group(1))))
                        .filteredOn(link -> !link.isAbsolute())
                        .allSatisfy(link ->
                                assertThat(page.resolveSibling(link.getPath())).exists());
            }
        }
    }

    /** The test above finds the files that the rows link to. */
    @Test
    void everyBundledLibraryHasANotice() throws Exception {
        List<String> noticed = Files.readAllLines(unpacked().resolve("licenses/README.md")).stream()
                .filter(row -> row.startsWith("|") && row.contains("]("))
                .flatMap(row -> Pattern.compile("`([^`]+)`").matcher(row).results())
                .map(artifact -> artifact.group(1))
                .toList();
        assertThat(noticed)
                .as("the artifacts in licenses/README.md")
                .containsExactlyInAnyOrderElementsOf(bundledArtifacts());
    }

    /** The jars' own notices share a few paths, so vicinity.jar keeps only one of each. */
    @Test
    void eachNoticeThatALibraryCarriesIsAmongOurs() throws Exception {
        StringBuilder ours = new StringBuilder();
        try (var files = Files.list(unpacked().resolve("licenses"))) {
            for (Path file : files.toList()) {
                ours.append(Files.readString(file));
            }
        }
        Set<String> bundled = bundledArtifacts();
        List<String> carried = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            Path jar = Path.of(entry);
            if (entry.endsWith(".jar")
                    && bundled.contains(jar.getName(jar.getNameCount() - 3).toString())) {
                try (ZipFile library = new ZipFile(entry)) {
                    for (ZipEntry file : library.stream().toList()) {
                        if (file.getName().matches("(.*/)?(LICENSE[^/]*|NOTICE[^/]*|license\\.txt)")) {
                            carried.add(
                                    new String(library.getInputStream(file).readAllBytes(), StandardCharsets.UTF_8));
                        }
                    }
                }
            }
        }
        assertThat(carried)
                .filteredOn(text -> !text.strip().startsWith("Apache License"))
                .isNotEmpty()
                .allSatisfy(text -> assertThat(ours).containsIgnoringWhitespaces(text));
    }

    /** The libraries on the tests' class path that have code or a font in the zip's jar. */
    private static Set<String> bundledArtifacts() throws IOException {
        Set<String> artifacts = new TreeSet<>();
        try (ZipFile bundle = new ZipFile(unpacked().resolve("lib/vicinity.jar").toFile())) {
            for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
                Path jar = Path.of(entry);
                if (!entry.endsWith(".jar") || jar.getFileName().toString().startsWith("vicinity")) {
                    continue;
                }
                try (ZipFile library = new ZipFile(entry)) {
                    if (library.stream()
                            .map(ZipEntry::getName)
                            .anyMatch(name -> bundle.getEntry(name) != null && name.matches(CODE_OR_FONT))) {
                        // A Maven repository keeps a jar in ARTIFACT/VERSION.
                        artifacts.add(jar.getName(jar.getNameCount() - 3).toString());
                    }
                }
            }
        }
        return artifacts;
    }

    private void assertRefused(String script, String cause) throws Exception {
        Result run = shell(folder, script);
        assertThat(run.err()).startsWith("vicinity: ").contains(cause, "Install Java 17 or newer");
        assertThat(run.status()).isEqualTo(1);
    }

    private void standInJava(String version) throws Exception {
        standIn("java", """
                if [ "$1" = -version ]; then
                  printf 'Picked up JAVA_TOOL_OPTIONS: -Xss9m\\nopenjdk version "VERSION" 2024-01-16\\n' >&2
                else
                  printf '%s|' "$@"
                fi
                """.replace("VERSION", version));
    }

    private void standIn(String program, String script) throws Exception {
        Path file = Files.createDirectories(folder.resolve("a jdk/bin")).resolve(program);
        assertThat(Files.writeString(file, "#!/bin/sh\n" + script).toFile().setExecutable(true))
                .isTrue();
    }

    private static Path unpacked() {
        return installed.resolve("my tools").resolve(NAME);
    }

    private static Result shell(Path folder, String script) throws Exception {
        Path file = Files.writeString(folder.resolve("script"), script);
        Path out = folder.resolve("out");
        Path err = folder.resolve("err");
        ProcessBuilder builder = new ProcessBuilder("sh", "-e", file.toString()).directory(folder.toFile());
        builder.environment().clear();
        builder.environment().put("LANG", "C");
        builder.environment().put("PATH", unpacked().resolve("bin") + ":" + System.getenv("PATH"));
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment().put("UNPACKED", unpacked().toString());
        builder.environment()
                .put("ZIP", Path.of("target", NAME + ".zip").toAbsolutePath().toString());
        Process process =
                builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
        try {
            assertThat(process.waitFor(2, TimeUnit.MINUTES)).as("it ended").isTrue();
        } finally {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
        }
        return new Result(process.exitValue(), Files.readString(out), Files.readString(err));
    }
}
