package dev.vicinity.player.command;

import dev.vicinity.player.io.Console;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import picocli.CommandLine;

/** {@code vicinity samples}. */
@CommandLine.Command(name = "samples", description = "Lists the samples, and what each shows.")
public final class SamplesCommand extends Subcommand {
    private static final String COMMENT = "--";

    public SamplesCommand(Console console) {
        super(console);
    }

    @Override
    int run() throws IOException {
        Map<String, Path> samples = Samples.byName();
        int width = samples.keySet().stream().mapToInt(String::length).max().orElse(0);
        for (Map.Entry<String, Path> sample : samples.entrySet()) {
            String name = sample.getKey();
            print(name + " ".repeat(width - name.length() + 2) + firstComment(sample.getValue()));
        }
        console.say("Run one with: vicinity run NAME");
        return 0;
    }

    private static String firstComment(Path script) throws IOException {
        return Files.readAllLines(script).stream()
                .filter(line -> line.startsWith(COMMENT))
                .map(line -> line.substring(COMMENT.length()).strip())
                .findFirst()
                .orElse("");
    }
}
