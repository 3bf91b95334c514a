package dev.vicinity.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vicinity.benchmarks.content.Mix;
import dev.vicinity.benchmarks.meter.Scale;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command. A missed target is a result; only a row that could not be measured makes it fail. */
@Command(name = "benchmark", description = "Measures Vicinity and prints a Markdown table.")
public final class Main implements Callable<Integer> {
    @Parameters(paramLabel = "ROW", description = "All but VAST, unless some are named: ${COMPLETION-CANDIDATES}.")
    private List<Row> rows = Row.byDefault();

    @Option(names = "--mix", paramLabel = "MIX", description = "Only this content: ${COMPLETION-CANDIDATES}.")
    private List<Mix> mixes = List.of(Mix.values());

    @Option(names = "--quick", description = "Smaller worlds, and fewer and shorter rounds.")
    private boolean quick;

    @Option(names = "--keep", paramLabel = "DIR", description = "Keeps the worlds there, and uses those that it finds.")
    private @Nullable Path kept;

    @Option(names = "--jfr", paramLabel = "DIR", description = "Writes a flight recording of each probe there.")
    private @Nullable Path recordings;

    @Option(names = "--against", paramLabel = "JAR", description = "An earlier vicinity.jar, for SCRIPT and START.")
    private @Nullable Path earlierJar;

    @Option(names = "--help", usageHelp = true, description = "Shows this.")
    boolean help;

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Main())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(arguments));
    }

    @Override
    public Integer call() throws IOException {
        if (earlierJar != null && !Files.isRegularFile(earlierJar)) {
            System.err.println("--against: there is no file " + earlierJar);
            return CommandLine.ExitCode.USAGE;
        }
        Path folder = kept == null ? Files.createTempDirectory("vicinity-benchmark") : Files.createDirectories(kept);
        // A hook, so that an interrupted run also ends its probe and deletes its gigabyte.
        Runtime.getRuntime().addShutdownHook(new Thread(() -> cleanUp(folder)));
        List<String> table = new ArrayList<>();
        boolean complete = measure(
                new ProbeRunner(quick ? Scale.QUICK : Scale.FULL, folder, true, recordings, earlierJar),
                rows,
                mixes,
                table::add);
        System.out.writeBytes((String.join("\n", table) + "\n").getBytes(UTF_8));
        System.out.flush();
        return complete ? 0 : 1;
    }

    /** Returns whether every row could be measured. */
    static boolean measure(ProbeRunner runner, List<Row> rows, List<Mix> mixes, Consumer<String> table) {
        boolean complete = true;
        table.accept(Line.HEADER);
        for (Row row : rows) {
            for (Mix mix : mixes) {
                try {
                    for (Line line : row.lines(runner, mix)) {
                        table.accept(line.markdown(mix));
                        complete &= line.isMeasured();
                    }
                } catch (Exception e) {
                    table.accept(Line.text("| %s | %s | %s | | | **failed** |", row, mix, e));
                    complete = false;
                }
            }
        }
        return complete;
    }

    private void cleanUp(Path folder) {
        ProbeRunner.endJvmsUnder(ProcessHandle.current());
        if (kept == null) {
            try (Stream<Path> files = Files.walk(folder)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(file);
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
