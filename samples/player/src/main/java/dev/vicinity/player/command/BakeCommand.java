package dev.vicinity.player.command;

import static java.util.Objects.requireNonNull;

import dev.vicinity.Bakery;
import dev.vicinity.Streaming;
import dev.vicinity.TuningFile;
import dev.vicinity.info.Baked;
import dev.vicinity.info.LayerInfo;
import dev.vicinity.internal.json.PrefabJson;
import dev.vicinity.lua.LevelOptions;
import dev.vicinity.option.ProxyOptions;
import dev.vicinity.option.Side;
import dev.vicinity.option.Tuning;
import dev.vicinity.player.io.Console;
import dev.vicinity.player.level.Playthrough;
import dev.vicinity.player.level.Scratch;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Limits;
import dev.vicinity.record.Values;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code vicinity bake}. */
@CommandLine.Command(
        name = "bake",
        description = "Makes a world file from scripts, JSON, scenes and exports.",
        sortOptions = false)
public final class BakeCommand extends Subcommand {
    private static final Duration BETWEEN_REPORTS = Duration.ofSeconds(1);

    @Parameters(
            arity = "1..*",
            paramLabel = "INPUT",
            description = "A .lua, .json, .jsonl, .gltf, .glb or .j3o file, or an exported folder.")
    private List<Path> inputs = new ArrayList<>();

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "FILE",
            description = "The world file to write.")
    private Path output = Path.of("");

    @Option(
            names = "--previous",
            paramLabel = "FILE",
            description = "The world file of the last release. Entities keep their ids, so its saves go on working.")
    private @Nullable Path previous;

    @Option(names = "--cell-size", paramLabel = "N", description = "Metres across a cell (what the inputs set, or 64).")
    private @Nullable Double cellSize;

    @Option(
            names = "--grid-origin",
            paramLabel = "X,Z",
            description = "Where cell 0:0 begins (what the inputs set, or 0,0).")
    private @Nullable String gridOrigin;

    @Option(names = "--layer", paramLabel = "L", description = "The layer of content that names none.")
    private @Nullable String layer;

    @Option(
            names = "--proxies",
            paramLabel = "cell|group|merged",
            description = "Derive a box for each cell or each group, or a simplified mesh for each cell.")
    private ProxyOptions.@Nullable Granularity proxies;

    @Option(
            names = "--levels",
            paramLabel = "N",
            description = "Levels of merged proxies, each reaching twice as far (1).")
    private @Nullable Integer levels;

    @Option(
            names = "--navigation",
            negatable = true,
            description = "Store the tiles of the navigation mesh (if a script has turned it on).")
    private @Nullable Boolean navigation;

    @Option(
            names = "--project",
            paramLabel = "DIR",
            description = "The folder that the game runs from, to which the names of models are relative.")
    private @Nullable Path project;

    @Option(names = "--with-saves", description = "Let scripts find and restore the saves that are there.")
    private boolean withSaves;

    @Option(names = "--no-tuning", description = "Ignore the scripts' tuning files.")
    private boolean noTuning;

    private String reading = "";
    private long lastReport = System.nanoTime();

    public BakeCommand(Console console) {
        super(console);
    }

    @Override
    int run() throws IOException, InterruptedException {
        checkOptions();
        Path folder = absolute(project == null ? usualProject() : project);
        for (Path scene : scenes()) {
            require(
                    scene.startsWith(folder),
                    scene + " is outside the project folder " + folder
                            + ", where the game would not find its models: move it, or name a --project that holds it");
        }
        Scratch scratch = new Scratch(
                file -> console.say("info: the script's own " + file.getFileName()
                        + " is written to scratch: vicinity run --headless writes the real file"),
                withSaves
                        ? null
                        : file -> console.say("info: the script does not see the save " + file.getFileName()
                                + ": --with-saves lets it be baked in"));
        try (Playthrough play = new Playthrough(
                folder, new LevelOptions(folder), Side.CLIENT, TuningFile.beside(output), scratch, console)) {
            LeftOut leftOut = new LeftOut(play);
            for (Path other : otherFoldersOfPrefabs()) {
                play.world.entities().locatePrefabs(other::resolve);
            }
            Bakery bakery =
                    new Bakery(play.world, output).onProgress(this::report).onReport(BETWEEN_REPORTS, console::say);
            if (previous != null) {
                bakery.previous(previous);
            }
            if (cellSize != null) {
                bakery.cellSize(cellSize);
            }
            if (gridOrigin != null) {
                double[] origin = parseOrigin(gridOrigin);
                bakery.gridOrigin(origin[0], origin[1]);
            }
            if (navigation != null) {
                bakery.navigation(navigation);
            }
            if (layer != null) {
                bakery.layer(layer);
            }
            for (Path input : inputs) {
                read(input, folder, play, bakery);
                if (play.status() != 0) {
                    console.say("vicinity: " + input + " failed, so nothing was written");
                    return play.status();
                }
            }
            List<String> toMakeAgain = leftOut.lines();
            inputs.stream()
                    .filter(input -> isScript(input) && !noTuning)
                    .map(TuningFile::beside)
                    .filter(Files::exists)
                    .forEach(file -> tuneLayers(play.world.streaming(), file));
            play.onScriptThread(() -> write(play, bakery));
            if (!toMakeAgain.isEmpty()) {
                print("not in the file, so the game's script must make again:");
                toMakeAgain.forEach(line -> print("  " + line));
            }
            return play.status();
        }
    }

    private void read(Path input, Path folder, Playthrough play, Bakery bakery)
            throws IOException, InterruptedException {
        reading = "reading " + input;
        console.say(reading);
        lastReport = System.nanoTime();
        if (isScript(input)) {
            if (play.hasQuit()) {
                throw new InputException(input + " cannot run, since an earlier script called engine.quit");
            }
            play.runScript(absolute(input), Duration.ZERO);
        } else if (isScene(input)) {
            bakery.addScene(folder.relativize(absolute(input)).toString().replace(File.separatorChar, '/'));
        } else {
            bakery.addJson(input);
            if (Files.isDirectory(input)) {
                MergeCommand.renewDriver(input, console);
            }
        }
    }

    /** A world file holds no other numbers of a tuning. */
    private void tuneLayers(Streaming streaming, Path file) {
        List<String> layers = streaming.layers().stream().map(LayerInfo::name).toList();
        try {
            Tuning all = TuningFile.read(file);
            Tuning ofLayers = all;
            for (Tuning.Knob knob : all.knobs()) {
                if (knob.scope() != Tuning.Scope.LAYER || !layers.contains(knob.name())) {
                    ofLayers = ofLayers.without(knob);
                }
            }
            streaming.applyTuning(ofLayers);
            if (!ofLayers.isEmpty()) {
                console.say("info: the layers have the numbers in " + file);
            }
        } catch (InputException e) {
            throw new InputException(e.getMessage() + " (mend " + file + ", or bake with --no-tuning)");
        }
    }

    private void write(Playthrough play, Bakery bakery) {
        if (proxies != null) {
            console.say("deriving proxies");
            play.world
                    .streaming()
                    .deriveProxies(new ProxyOptions().granularity(proxies).levels(levels == null ? 1 : levels));
        }
        console.say("writing " + output);
        List<String> fitted = ReleaseNotes.fitting(output);
        Baked baked = bakery.bake();
        if (baked.entities() == 0) {
            console.say("warning: the world is empty (of a script, only what it adds or captures is baked)");
        }
        print(output + ": " + count(baked.entities(), "entity", "entities") + " in "
                + count(baked.cells(), "cell", "cells") + ", " + count(baked.bytes(), "byte", "bytes"));
        print("contentHash " + baked.contentHash());
        if (previous != null) {
            ReleaseNotes.of(baked, previous).forEach(this::print);
        } else if (!ReleaseNotes.fitting(output).containsAll(fitted)) {
            console.say("info: saves that fitted the earlier " + output + " do not fit this one. For a patch, bake with"
                    + " --previous and the file that was released");
        }
    }

    private void report(long entities) {
        if (System.nanoTime() - lastReport > BETWEEN_REPORTS.toNanos()) {
            lastReport = System.nanoTime();
            console.say(reading + ": " + count(entities, "entity", "entities") + " so far");
        }
    }

    /** No numbers, unless all are coordinates. */
    private static double[] parseOrigin(String text) {
        try {
            double[] axes = Arrays.stream(text.split(",", -1))
                    .mapToDouble(Double::parseDouble)
                    .toArray();
            return Arrays.stream(axes).allMatch(axis -> Math.abs(axis) <= Limits.COORDINATE) ? axes : new double[0];
        } catch (NumberFormatException e) {
            return new double[0];
        }
    }

    private void checkOptions() throws IOException {
        require(
                cellSize == null || (cellSize > 0 && Double.isFinite(cellSize)),
                "--cell-size must be above 0, not " + cellSize);
        require(
                gridOrigin == null || parseOrigin(gridOrigin).length == 2,
                "--grid-origin must be two numbers X,Z within " + Values.describe(Limits.COORDINATE)
                        + " of 0, such as 32,-20, not " + gridOrigin);
        require(layer == null || !layer.isEmpty(), "--layer needs a name");
        require(levels == null || proxies == ProxyOptions.Granularity.MERGED, "--levels needs --proxies merged");
        require(
                levels == null || (levels >= 1 && levels <= ProxyOptions.MOST_LEVELS),
                "--levels must be from 1 to " + ProxyOptions.MOST_LEVELS + ", not " + levels);
        require(project == null || Files.isDirectory(project), "--project: there is no folder " + project);
        require(previous == null || Files.exists(previous), "--previous: there is no file " + previous);
        requireWritable("-o", output);
        Set<Path> seen = new HashSet<>();
        for (Path input : inputs) {
            require(Files.exists(input), "there is no file or folder " + input);
            require(
                    Files.isDirectory(input) || isScript(input) || isScene(input) || hasEnding(input, "json|jsonl"),
                    input + " is not a .lua, .json, .jsonl, .gltf, .glb or .j3o file, or an exported folder");
            require(seen.add(absolute(input)), input + " is given twice");
        }
        require(
                !inputs.stream().allMatch(PrefabJson::isPrefab),
                inputs.get(0) + " is a prefab: bake a script or a file of records that places it");
    }

    /** A script's folder; or else the first of the output's and the working one that holds the scenes; or else theirs. */
    private Path usualProject() {
        List<Path> scenes = scenes();
        return Stream.concat(
                        inputs.stream().filter(BakeCommand::isScript).map(BakeCommand::folderOf),
                        Stream.of(folderOf(output), absolute(Path.of("")))
                                .filter(folder -> scenes.stream().allMatch(scene -> scene.startsWith(folder))))
                .findFirst()
                .orElseGet(() -> folderOf(scenes.get(0)));
    }

    /** Without a script or --project the project is a guess, so a prefab may be in the working folder or beside an input too. */
    private List<Path> otherFoldersOfPrefabs() {
        return project != null || inputs.stream().anyMatch(BakeCommand::isScript)
                ? List.of()
                : Stream.concat(
                                Stream.of(absolute(Path.of(""))),
                                inputs.stream()
                                        .map(input -> absolute(input).getParent())
                                        .filter(Objects::nonNull))
                        .distinct()
                        .toList();
    }

    private List<Path> scenes() {
        return inputs.stream()
                .filter(BakeCommand::isScene)
                .map(BakeCommand::absolute)
                .toList();
    }

    private static Path folderOf(Path file) {
        return requireNonNull(absolute(file).getParent());
    }

    private static Path absolute(Path path) {
        return path.toAbsolutePath().normalize();
    }

    private static boolean isScript(Path input) {
        return hasEnding(input, "lua");
    }

    private static boolean isScene(Path input) {
        return hasEnding(input, "gltf|glb|j3o");
    }

    private static boolean hasEnding(Path input, String endings) {
        return !Files.isDirectory(input) && input.toString().matches("(?is).*\\.(" + endings + ")");
    }
}
