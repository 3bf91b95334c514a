package dev.vicinity.player.command;

import dev.vicinity.player.git.Git;
import dev.vicinity.player.io.Console;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Path;
import picocli.CommandLine;
import picocli.CommandLine.Parameters;

/** {@code vicinity new}. */
@CommandLine.Command(
        name = "new",
        description = "Makes a project: a level that runs, its map, and annotations for your scripts.")
public final class NewCommand extends Subcommand {
    @Parameters(index = "0", paramLabel = "DIR", description = "The project's folder. No file in it is overwritten.")
    private Path folder = Path.of("");

    public NewCommand(Console console) {
        super(console);
    }

    @Override
    int run() throws IOException, InterruptedException {
        require(!folder.toString().isEmpty(), "DIR is empty; name a folder, or . for this one");
        try {
            NewProject.write(folder);
        } catch (FileAlreadyExistsException e) {
            console.say("vicinity: " + e.getFile() + " already exists, so nothing was made");
            return 1;
        }
        boolean merges = Git.setUp(folder);
        print("Made a project in " + folder + ". Build its map, and play it, with:");
        print("");
        print("  vicinity edit " + asArgument(folder.resolve("level.lua")));
        print("  vicinity run " + asArgument(folder.resolve("level.lua")));
        print("");
        print("Open the folder in a text editor with the Lua language server, and it completes and checks your calls.");
        print(
                merges
                        ? "Git is set up to merge two people's edits to a map."
                        : "To merge two people's edits to a map, install git and run there: vicinity merge --setup");
        return 0;
    }

    /** A path as it must be typed into a shell. */
    private static String asArgument(Path path) {
        String text = (path.toString().startsWith("-") ? Path.of(".").resolve(path) : path).toString();
        if (text.replace(File.separatorChar, '/').matches("[\\p{L}\\p{N}_./:-]+")) {
            return text;
        }
        return File.separatorChar == '\\' ? '"' + text + '"' : "'" + text.replace("'", "'\\''") + "'";
    }
}
