package dev.vicinity.player.command;

import static java.util.Objects.requireNonNull;

import dev.vicinity.TuningFile;
import dev.vicinity.internal.file.Replacement;
import dev.vicinity.option.Side;
import dev.vicinity.player.game.GameManifest;
import dev.vicinity.player.io.Console;
import dev.vicinity.player.level.Launch;
import dev.vicinity.player.pack.BakedMaps;
import dev.vicinity.player.pack.GameFiles;
import dev.vicinity.player.pack.GameZip;
import dev.vicinity.player.pack.PackSettings;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Values;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code vicinity pack}. */
@CommandLine.Command(
        name = "pack",
        description = "Makes a zip that a player unpacks and starts, with no Java installed.",
        sortOptions = false,
        showEndOfOptionsDelimiterInUsageHelp = true)
public final class PackCommand extends Subcommand {
    @Parameters(index = "0", paramLabel = "SCRIPT", description = "The Lua file that starts the game.")
    private Path script = Path.of("");

    @Parameters(index = "1..*", paramLabel = "ARGS", description = "What the game finds in engine.args.")
    private List<String> arguments = new ArrayList<>();

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "The zip to write.")
    private @Nullable Path output;

    @Option(names = "--list", description = "Print the game's files, and write nothing.")
    private boolean list;

    @Option(names = "--name", paramLabel = "NAME", description = "The game's name (at first, that of its folder).")
    private @Nullable String name;

    @Option(names = "--include", paramLabel = "GLOB", description = "Also pack these files or folders of the project.")
    private List<String> include = new ArrayList<>();

    @Option(names = "--exclude", paramLabel = "GLOB", description = "Neither pack nor miss these.")
    private List<String> exclude = new ArrayList<>();

    @Option(
            names = "--project",
            paramLabel = "DIR",
            description = "The folder that scripts can reach (the script's own).")
    private @Nullable Path project;

    public PackCommand(Console console) {
        super(console);
    }

    @Override
    int run() throws IOException, InterruptedException {
        Path file = script.toAbsolutePath().normalize();
        checkOptions();
        Path folder = project == null
                ? requireNonNull(file.getParent())
                : project.toAbsolutePath().normalize();
        require(file.startsWith(folder), script + " is outside the project folder " + folder);
        Path kept = PackSettings.beside(file);
        PackSettings settings = (Files.exists(kept) ? PackSettings.read(kept) : PackSettings.first(name, folder))
                .with(name, include, exclude);
        String scriptName = folder.relativize(file).toString().replace(File.separatorChar, '/');
        GameZip zip =
                list ? null : new GameZip(new GameManifest(settings.name(), settings.saves(), scriptName, arguments));

        console.hush();
        Path tuning = TuningFile.beside(file);
        Launch launch = new Launch(
                file, folder, folder, tuning, tuning, null, false, Side.CLIENT, arguments, null, console, world -> {});
        try (BakedMaps maps = new BakedMaps(file)) {
            GameFiles files = GameFiles.find(launch, settings, maps);
            if (!isWhole(files)) {
                return 1;
            }
            if (zip == null || output == null) {
                files.names().forEach(this::print);
                return 0;
            }
            console.say("writing " + output);
            zip.write(files, output);
            print(output + ": " + count(files.names().size(), "file", "files") + " of the game, with a Java runtime");
            print("its player starts " + zip.launcher());
            maps.releases().forEach(release -> keep(release, folder));
        }
        if (Files.notExists(kept)) {
            keep(settings, kept);
        }
        return 0;
    }

    private void checkOptions() throws IOException {
        require(
                Files.isRegularFile(script),
                Files.isDirectory(script) ? script + " is a folder, not a script" : "there is no file " + script);
        require(project == null || Files.isDirectory(project), "--project: there is no folder " + project);
        require(name == null || PackSettings.isAName(name), "--name must be " + PackSettings.nameRule());
        require(list || output != null, "name the zip with -o FILE, or ask for a --list");
        if (output != null && !list) {
            requireWritable("-o", output);
            if (Files.exists(output) && Files.size(output) > 0 && !GameZip.isOne(output)) {
                throw new InputException(output + " is not a packed game, and is left as it is");
            }
        }
    }

    private boolean isWhole(GameFiles files) {
        files.problems().forEach(console::say);
        RuntimeException failure = files.failure();
        if (failure != null) {
            console.fail(failure);
            console.say("vicinity: " + script + " fails as it starts, so nothing was packed");
        } else if (!files.problems().isEmpty()) {
            console.say("vicinity: " + count(files.problems().size(), "file is", "files are")
                    + " missing or unusable, so nothing was packed. If the game does without one, --exclude it");
        }
        return failure == null && files.problems().isEmpty();
    }

    /** So that the next release is baked after this one. */
    private void keep(BakedMaps.Release release, Path folder) {
        Path name = folder.relativize(release.kept());
        if (release.followsOne()) {
            ReleaseNotes.of(release.baked(), name).forEach(this::print);
        }
        try {
            Replacement.copy(release.file(), release.kept());
            console.say(
                    "info: wrote " + name + ", " + (release.followsOne() ? "this release of " : "the first release of ")
                            + Values.describe(release.folder())
                            + ": keep it with the project, so that players' saves fit the next");
        } catch (IOException e) {
            console.say("warning: " + e.getMessage()
                    + ". For players' saves to fit the next release, copy it from the zip to " + release.kept());
        }
    }

    /** So that the saves stay where they are when the project's folder or the game is renamed. */
    private void keep(PackSettings settings, Path file) {
        try {
            Files.writeString(file, settings.text(), StandardOpenOption.CREATE_NEW);
            console.say("info: wrote " + file.getFileName()
                    + ": keep it with the project, so that later releases find the same saves");
        } catch (IOException e) {
            console.say("warning: " + file + " cannot be written, so give later releases --name "
                    + Values.describe(settings.saves()) + " for them to find the same saves");
        }
    }
}
