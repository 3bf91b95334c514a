package dev.vicinity.player.command;

import dev.vicinity.internal.file.Replacement;
import dev.vicinity.player.git.FileMerge;
import dev.vicinity.player.git.Git;
import dev.vicinity.player.io.Console;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code vicinity merge}. */
@CommandLine.Command(name = "merge", description = "Merges a file of an export for git, or sets that up.")
public final class MergeCommand extends Subcommand {
    @Option(names = "--setup", description = "Have git merge the exports in the working folder by this command.")
    private boolean setup;

    @Parameters(
            arity = "0..4",
            paramLabel = "FILE",
            description = "From git: the base, ours (which gets the result), theirs, and the file's name.")
    private List<String> files = new ArrayList<>();

    public MergeCommand(Console console) {
        super(console);
    }

    /** For a command that works on an export. */
    static void renewDriver(Path export, Console console) throws InterruptedException {
        if (Git.renew(export)) {
            console.say("info: set merge.vicinity.driver in the git repository of " + export
                    + ", as its .gitattributes asks");
        }
    }

    @Override
    int run() throws IOException, InterruptedException {
        require(setup ? files.isEmpty() : files.size() >= 3, "give either --setup, or the files BASE OURS THEIRS");
        if (setup) {
            if (!Git.setUp(Path.of(""))) {
                console.say("vicinity: git could not be run here, or could not write the repository's config");
                return 1;
            }
            print("Git now merges exports group by group. Commit .gitattributes if it has changed.");
            return 0;
        }
        // The name stays text, since it need not be a path that this locale can spell.
        List<Path> sides = files.stream().limit(3).map(Path::of).toList();
        sides.forEach(file -> require(Files.isRegularFile(file), "there is no file " + file));
        return merge(sides.get(0), sides.get(1), sides.get(2)) ? 0 : 1;
    }

    private boolean merge(Path base, Path ours, Path theirs) throws IOException, InterruptedException {
        FileMerge merge;
        try {
            merge = FileMerge.of(Files.readString(base), Files.readString(ours), Files.readString(theirs));
        } catch (CharacterCodingException notText) {
            merge = null;
        }
        if (merge == null) {
            return Git.mergeLines(base, ours, theirs);
        }
        Replacement.write(ours, merge.text());
        if (merge.clashes() > 0) {
            console.say("vicinity: " + files.get(files.size() > 3 ? 3 : 1) + ": both branches have changed "
                    + count(merge.clashes(), "group or setting", "groups or settings") + ", marked in the file");
        }
        return merge.clashes() == 0;
    }
}
