package dev.vicinity.player.command;

import com.jme3.asset.DesktopAssetManager;
import dev.vicinity.editor.internal.document.Folders;
import dev.vicinity.editor.internal.session.Editor;
import dev.vicinity.editor.internal.session.MapLoader;
import dev.vicinity.editor.internal.session.Question;
import dev.vicinity.lua.View;
import dev.vicinity.lua.sandbox.ScriptFailure;
import dev.vicinity.player.io.Console;
import dev.vicinity.player.level.Launch;
import dev.vicinity.player.level.Playthrough;
import dev.vicinity.player.level.Scratch;
import dev.vicinity.player.window.EditWindow;
import dev.vicinity.player.window.Window;
import dev.vicinity.record.Transform;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** {@code vicinity edit}. */
@CommandLine.Command(
        name = "edit",
        description = "Opens a level's map in the editor.",
        sortOptions = false,
        showEndOfOptionsDelimiterInUsageHelp = true)
public final class EditCommand extends Subcommand {
    private static final String USUAL_MAP = "map";

    @CommandLine.Mixin
    private LevelArguments level = new LevelArguments();

    @Option(
            names = "--map",
            paramLabel = "DIR",
            description =
                    "The export to edit (the one that the script opens, or else map). It is made if it is missing.")
    private @Nullable Path map;

    @CommandLine.Mixin
    private PlayFromEditor play = new PlayFromEditor();

    public EditCommand(Console console) {
        super(console);
    }

    @Override
    int run() throws IOException, InterruptedException {
        Launch launch = level.launch(true, console).inAWindow();
        require(
                map == null || !Files.isRegularFile(map),
                "--map: " + map + " is a file. Make a folder of a world with vicinity export");
        if (!Window.hasDisplay()) {
            console.say("vicinity: the editor needs a window, and there is no display");
            return 1;
        }
        if (play.isAsked()) {
            return play.run(launch);
        }
        try (Scratch scratch = new Scratch(file -> {}, file -> {});
                Playthrough loaded = launch.prepare(scratch, new DesktopAssetManager(true));
                MapLoader loader = new MapLoader(
                        loaded.world, loaded.assets, launch.project(), opened -> mapFor(opened, launch))) {
            String failure = runTopLevel(launch, loaded);
            try (Editor editor = loader.edit(startOf(loaded))) {
                editor.faults().forEach(fault -> console.say("warning: " + fault));
                greet(editor, launch, loader.opened(), failure);
                new EditWindow(
                                loaded,
                                editor,
                                (folder, eye) -> PlayFromEditor.command(arguments(), loader.opened(), folder, eye))
                        .show(
                                launch.script().getFileName() + " – Vicinity editor",
                                () -> console.say("info: editing " + editor.map.document.folder.normalize()));
            }
        }
        return 0;
    }

    /** Returns the script's error, or null. The map may be what it takes to mend that, so the editor opens all the same. */
    private @Nullable String runTopLevel(Launch launch, Playthrough loaded) throws InterruptedException {
        try {
            launch.run(loaded);
            return null;
        } catch (ScriptFailure e) {
            console.fail(e);
            return Console.headline(e);
        }
    }

    private static Transform startOf(Playthrough loaded) {
        View.Eye eye = loaded.eye();
        return Transform.IDENTITY
                .withPosition(
                        eye.position().x(), eye.position().y(), eye.position().z())
                .withRotation(eye.rotation());
    }

    /** A sample's map is inside the jar, so a copy is edited, which the sample opens from then on. */
    private Path mapFor(@Nullable Path opened, Launch launch) throws IOException {
        if (map != null) {
            return map;
        }
        if (opened == null || Files.isRegularFile(opened) || opened.toString().endsWith(".world")) {
            return launch.lastingFiles().resolve(USUAL_MAP);
        }
        if (!opened.startsWith(launch.project().toAbsolutePath().normalize())
                || launch.lastingFiles().equals(launch.project())) {
            return opened;
        }
        Path copy = launch.lastingFiles()
                .resolve(launch.project()
                        .toAbsolutePath()
                        .normalize()
                        .relativize(opened)
                        .toString());
        Folders.copy(opened, copy, false);
        console.say("info: editing a copy of the sample's map, in " + copy);
        return copy;
    }

    private void greet(Editor editor, Launch launch, @Nullable Path opened, @Nullable String failure) {
        Path folder = editor.map.document.folder.normalize();
        String script = String.valueOf(launch.script().getFileName());
        if (failure != null) {
            editor.ask(new Question(
                    script + " stopped with an error",
                    List.of(
                            failure,
                            "The map is open, but without the terrain or the types that the script makes after that line."),
                    List.of(new Question.Answer("Go on", () -> {})),
                    true));
        } else if (opened == null
                || !String.valueOf(opened.getFileName()).equals(String.valueOf(folder.getFileName()))) {
            String name = launch.lastingFiles()
                    .toAbsolutePath()
                    .normalize()
                    .relativize(folder)
                    .toString()
                    .replace(File.separatorChar, '/');
            String advice = script + (opened == null ? " does not open" : " opens " + opened.getFileName() + " and not")
                    + " this map, so only Play shows it. Give the script: streaming.open(\"" + name + "\")";
            console.say("info: " + advice);
            editor.messages.warn(advice);
        } else if (editor.messages.count() == 0) {
            editor.messages.say("Opened " + folder);
        }
    }
}
