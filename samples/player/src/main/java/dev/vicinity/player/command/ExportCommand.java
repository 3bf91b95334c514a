package dev.vicinity.player.command;

import dev.vicinity.WorldFile;
import dev.vicinity.player.io.Console;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine;
import picocli.CommandLine.Parameters;

/** {@code vicinity export}. */
@CommandLine.Command(name = "export", description = "Writes a world file as a folder of JSON, to edit, merge and bake.")
public final class ExportCommand extends Subcommand {
    @Parameters(index = "0", paramLabel = "WORLD", description = "A world file.")
    private Path world = Path.of("");

    @Parameters(index = "1", paramLabel = "DIR", description = "A folder that is new, empty or an earlier export.")
    private Path folder = Path.of("");

    @CommandLine.Option(names = "--force", description = "Discard edits in DIR that this world was not baked from.")
    private boolean force;

    public ExportCommand(Console console) {
        super(console);
    }

    @Override
    int run() throws IOException, InterruptedException {
        require(Files.exists(world), "there is no file " + world);
        try (WorldFile file = new WorldFile(world)) {
            print(folder + ": " + count(file.export(folder, force), "cell", "cells"));
        }
        MergeCommand.renewDriver(folder, console);
        return 0;
    }
}
