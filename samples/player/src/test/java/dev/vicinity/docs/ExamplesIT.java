package dev.vicinity.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.Route;
import dev.vicinity.TuningFile;
import dev.vicinity.player.Command;
import dev.vicinity.player.Command.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ExamplesIT {
    private static final String PREFAB = "json house.prefab.json";
    private static final List<String> TESTED_JAVA = List.of(
            "samples/scenes/src/main/java", "samples/player/src/test/java/dev/vicinity/docs/EmbeddingTest.java");

    /** A block, and the output that the page shows for it. */
    record Example(Page.Block block, String stdout, String stderr) {
        Example followedBy(Page.Block next) {
            return switch (next.kind()) {
                case "text stdout" -> new Example(block, stdout + next.code(), stderr);
                case "text stderr" -> new Example(block, stdout, stderr + next.code());
                default ->
                    new Example(new Page.Block(block.kind(), block.code() + next.code(), next.place()), stdout, stderr);
            };
        }

        @Override
        public String toString() {
            return block.place();
        }
    }

    @TempDir
    Path folder;

    @Test
    void noBlockEscapesTheseTestsByItsLabel() throws IOException {
        assertThat(Page.all())
                .flatExtracting(Page::blocks)
                .extracting(Page.Block::kind)
                .filteredOn(kind -> !WalkThroughIT.runs(kind))
                .containsOnly(
                        "lua",
                        "lua continued",
                        "java",
                        "json tuning",
                        "json route",
                        PREFAB,
                        "sh",
                        "diagram",
                        "text stdout",
                        "text stderr");
    }

    @Test
    void aTuningFileThatItShowsCanBeRead() throws IOException {
        assertThat(Page.all())
                .flatExtracting(Page::blocks)
                .filteredOn(block -> block.kind().equals("json tuning"))
                .isNotEmpty()
                .allSatisfy(block -> {
                    Path file = Files.writeString(folder.resolve("level.tuning.json"), block.code());
                    assertThat(TuningFile.read(file).knobs()).isNotEmpty();
                });
    }

    @Test
    void aRouteThatItShowsCanBeRead() throws IOException {
        assertThat(Page.all())
                .flatExtracting(Page::blocks)
                .filteredOn(block -> block.kind().equals("json route"))
                .isNotEmpty()
                .allSatisfy(block -> {
                    Path file = Files.writeString(folder.resolve("route.json"), block.code());
                    assertThat(Route.read(file).seconds()).isPositive();
                });
    }

    @ParameterizedTest
    @MethodSource
    void luaWritesWhatIsShown(Example example) throws Exception {
        for (Page.Block block : Page.read(Path.of("docs/prefabs.md")).blocks()) {
            if (block.kind().equals(PREFAB)) {
                Files.writeString(folder.resolve("house.prefab.json"), block.code());
            }
        }
        Result run = Command.headless(folder, example.block().code());

        boolean fails = !example.stderr().isEmpty();
        assertThat(run.err()).startsWith(fails ? example.stderr() : "ran 600 frames");
        assertThat(run.out()).isEqualTo(example.stdout());
        assertThat(run.status()).isEqualTo(fails ? 1 : 0);
    }

    static Stream<Example> luaWritesWhatIsShown() throws IOException {
        return examples("lua");
    }

    @ParameterizedTest
    @MethodSource
    void aCommandWritesWhatIsShown(Example example) throws Exception {
        List<String> words = List.of(example.block().code().strip().split(" "));
        assertThat(words).startsWith("vicinity");

        Result run = Command.run(folder, words.stream().skip(1).toArray(String[]::new));

        assertThat(run.err()).isEqualToNormalizingNewlines(example.stderr());
        assertThat(run.out()).isEqualTo(example.stdout());
        assertThat(run.status()).isZero();
    }

    static Stream<Example> aCommandWritesWhatIsShown() throws IOException {
        return examples("sh").filter(example -> !(example.stdout() + example.stderr()).isEmpty());
    }

    @ParameterizedTest
    @MethodSource
    void javaIsAnExcerptOfTestedCode(Example example) throws IOException {
        StringBuilder tested = new StringBuilder();
        for (String source : TESTED_JAVA) {
            try (Stream<Path> files = Files.walk(Page.REPOSITORY.resolve(source))) {
                for (Path file : files.filter(Files::isRegularFile).toList()) {
                    tested.append(unindented(Files.readString(file)));
                }
            }
        }
        assertThat(tested)
                .withFailMessage("%s is not in %s", example, TESTED_JAVA)
                .contains(unindented(example.block().code()));
    }

    static Stream<Example> javaIsAnExcerptOfTestedCode() throws IOException {
        return examples("java");
    }

    private static Stream<Example> examples(String language) throws IOException {
        List<Example> examples = new ArrayList<>();
        for (Page page : Page.all()) {
            for (Page.Block block : page.blocks()) {
                int last = examples.size() - 1;
                if (block.kind().startsWith("text")) {
                    examples.set(last, examples.get(last).followedBy(block));
                } else if (block.kind().endsWith("continued")) {
                    examples.add(examples.get(last).followedBy(block));
                } else {
                    examples.add(new Example(block, "", ""));
                }
            }
        }
        return examples.stream().filter(example -> example.block().kind().equals(language));
    }

    private static String unindented(String code) {
        return code.lines().map(String::strip).collect(Collectors.joining("\n", "\n", "\n"));
    }
}
