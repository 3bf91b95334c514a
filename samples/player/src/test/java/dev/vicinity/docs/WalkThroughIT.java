package dev.vicinity.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.player.Command;
import dev.vicinity.player.Command.Result;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Follows the page on shipping in one folder: it writes each file that is shown, and runs each command. */
class WalkThroughIT {
    private static final Pattern FILE = Pattern.compile("(?:lua|json) file (\\S+)");
    private static final String COMMANDS = "sh step";

    @TempDir
    Path home;

    static boolean runs(String kind) {
        return kind.equals(COMMANDS) || FILE.matcher(kind).matches();
    }

    @Test
    void aGameGoesFromOneReleaseToTheNextAndIsPacked() throws Exception {
        Path folder = Files.createDirectory(home.resolve("farm"));
        Page page = Page.read(Path.of("docs/shipping.md"));
        String lastOutput = "";
        for (Page.Block block : page.blocks()) {
            Matcher file = FILE.matcher(block.kind());
            if (file.matches()) {
                Files.writeString(folder.resolve(file.group(1)), block.code());
            } else if (block.kind().equals(COMMANDS)) {
                for (String line : block.code().lines().toList()) {
                    lastOutput = run(folder, line);
                }
            } else {
                assertThat(block.kind()).as(block.place()).isEqualTo("text stdout");
                assertThat(lastOutput).as(block.place()).isEqualTo(block.code());
            }
        }
        assertThat(Page.all())
                .filteredOn(other -> other.blocks().stream().anyMatch(block -> runs(block.kind())))
                .extracting(Page::text)
                .containsExactly(page.text());
    }

    private static String run(Path folder, String line) throws Exception {
        assertThat(line).startsWith("vicinity ");
        String[] words = line.substring("vicinity ".length()).split(" ");
        // Writing a packed game needs the jar.
        Result run = words[0].equals("pack") && line.contains(" -o ")
                ? Command.fork(folder, words)
                : Command.run(folder, words);
        assertThat(run.err()).as(line).doesNotContain("warning");
        assertThat(run.status()).as(line + "\n" + run.err()).isZero();
        return run.out();
    }
}
