package dev.vicinity.player.pack;

import com.jme3.asset.AssetKey;
import dev.vicinity.Streaming;
import dev.vicinity.Vicinity;
import dev.vicinity.internal.file.FileKind;
import dev.vicinity.internal.module.ModuleHost;
import dev.vicinity.lua.sandbox.FileRedirect;
import dev.vicinity.lua.sandbox.ScriptFailure;
import dev.vicinity.player.io.Console;
import dev.vicinity.player.level.Headless;
import dev.vicinity.player.level.Launch;
import dev.vicinity.player.level.Playthrough;
import dev.vicinity.player.level.Scratch;
import dev.vicinity.record.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Starts a game as a new player would, with no window, to learn the names that it puts together. It writes only to scratch. */
final class TrialRun implements FileRedirect {
    private static final int FRAMES = 60;

    private final Project project;
    private final Scratch scratch;
    private final BakedMaps maps;
    private final Set<Path> sought = ConcurrentHashMap.newKeySet();
    private final Map<Path, Path> written = new ConcurrentHashMap<>();

    /** What the bakes of the maps have read, after the run. */
    private final Set<Path> soughtByMaps = ConcurrentHashMap.newKeySet();

    private volatile boolean hasRun;

    private record Insight(ModuleHost host) {}

    private TrialRun(Project project, Scratch scratch, BakedMaps maps) {
        this.maps = maps;
        this.project = project;
        this.scratch = scratch;
    }

    /** Adds what the run used to the needs, and completes them. Returns its failure, if it had one. */
    static @Nullable RuntimeException of(Launch launch, Project project, Needs needs, BakedMaps maps)
            throws IOException, InterruptedException {
        try (Scratch scratch = new Scratch(file -> {}, file -> {})) {
            return new TrialRun(project, scratch, maps).run(launch, needs);
        }
    }

    @Override
    public Path toRead(Path file) {
        if (!written.containsKey(file)) {
            (hasRun ? soughtByMaps : sought).add(file);
            if (project.excludes(project.nameOf(file))) {
                // A player will not have it either.
                return file.resolveSibling(file.getFileName() + " (excluded)");
            }
        }
        return scratch.toRead(file);
    }

    @Override
    public Path toWrite(Path file) {
        return written.computeIfAbsent(file, scratch::toWrite);
    }

    private @Nullable RuntimeException run(Launch launch, Needs needs) throws IOException, InterruptedException {
        NotingAssets assets = new NotingAssets();
        Path added = scratch.toWrite(project.path("vicinity-tmp-added.db"));
        try (Playthrough play = launch.prepare(this, assets)) {
            RuntimeException failure = play(launch, play, added);
            hasRun = true;
            if (failure == null) {
                needs.bakeMapsWith(map -> maps.bake(play.world, project, map).file());
            }
            addWhatWasWritten(launch, needs);
            addWhatWasSought(play.world, needs);
            addArt(launch, assets, added, needs);
            return failure;
        }
    }

    private @Nullable RuntimeException play(Launch launch, Playthrough play, Path added) throws InterruptedException {
        try {
            launch.run(play);
            play.onScriptThread(() -> {
                for (int frame = 0; frame < FRAMES && !play.hasQuit(); frame++) {
                    play.world.step(Headless.FRAME_SECONDS);
                }
                bakeWhatWasAdded(play.world, added, launch.console());
            });
        } catch (ScriptFailure | InputException e) {
            return e;
        }
        return play.world.errorCount() > 0
                ? new InputException("a callback raised an error in the first " + FRAMES + " frames")
                : null;
    }

    private void addWhatWasWritten(Launch launch, Needs needs) throws IOException {
        for (Map.Entry<Path, Path> each : new TreeMap<>(written).entrySet()) {
            if (FileKind.of(each.getValue()) == FileKind.WORLD) {
                String name = project.nameOf(each.getKey());
                needs.addMade(name, each.getValue(), !sought.contains(each.getKey()));
                if (sought.contains(each.getKey()) && !Files.exists(each.getKey())) {
                    launch.console()
                            .say("warning: " + name
                                    + " is not in the project, so each player's first run bakes it, and may keep it"
                                    + " through later releases. To ship it, run the game once and pack again");
                }
            }
        }
    }

    /** A prefab that only a map's bake has read is whole in that world. */
    private void addWhatWasSought(Vicinity world, Needs needs) throws IOException {
        List<String> names = sought.stream().map(project::nameOf).toList();
        names.stream().filter(name -> Kind.of(name) != Kind.PREFAB).forEach(needs::add);
        needs.followAll();
        ModuleHost host = world.module(Insight.class, Insight::new).host;
        names.stream()
                .filter(name -> host.hasReadPrefab(name) || !soughtByMaps.contains(project.path(name)))
                .forEach(needs::add);
    }

    private void addArt(Launch launch, NotingAssets assets, Path added, Needs needs) throws IOException {
        List<String> asked = assets.take();
        asked.forEach(needs::add);
        needs.complete();
        // These come last, since a script's line says more about who needs a file.
        String run = "the run of " + project.nameOf(launch.script());
        if (Files.exists(added)) {
            needs.addMade(run, added, false);
            needs.complete();
        }
        asked.stream()
                .filter(name -> Kind.of(name) == Kind.MODEL && assets.locateAsset(new AssetKey<>(name)) == null)
                .forEach(name -> needs.missing(name, run));
    }

    /** Content that is far from every source has loaded none of its art. */
    private static void bakeWhatWasAdded(Vicinity world, Path file, Console console) {
        Streaming streaming = world.streaming();
        try {
            if (streaming.stats().entitiesTotal()
                    != world.module(Insight.class, Insight::new).host.entitiesInWorldFile()) {
                streaming.bake(file);
            }
        } catch (InputException | IllegalStateException e) {
            console.say("warning: the art of what the script has added was looked for only by its strings: "
                    + e.getMessage());
        }
    }
}
