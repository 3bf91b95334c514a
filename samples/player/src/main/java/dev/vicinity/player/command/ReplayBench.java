package dev.vicinity.player.command;

import static java.util.Objects.requireNonNull;

import dev.vicinity.Route;
import dev.vicinity.Streaming;
import dev.vicinity.TuningFile;
import dev.vicinity.internal.store.TemporaryFolder;
import dev.vicinity.option.Settings;
import dev.vicinity.option.Tuning;
import dev.vicinity.player.level.Headless;
import dev.vicinity.player.level.Launch;
import dev.vicinity.player.level.Playthrough;
import dev.vicinity.player.measure.Demands;
import dev.vicinity.player.measure.Horizon;
import dev.vicinity.player.measure.Meter;
import dev.vicinity.player.measure.RadiiInForce;
import dev.vicinity.player.measure.Search;
import dev.vicinity.player.measure.Setting;
import dev.vicinity.player.measure.Survey;
import dev.vicinity.player.measure.Trial;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Replays one route in one level, over and over. Starting a level can take far longer than flying it. */
final class ReplayBench implements Search.Bench, AutoCloseable {
    private interface FileUser {
        void use(Path file) throws InterruptedException;
    }

    private final Launch launch;
    private final Route route;
    private final Duration latency;
    private final Demands demands;
    private final Progress progress;
    private Tuning existing = Tuning.EMPTY;
    private @Nullable Playthrough play;
    private boolean reusable;

    ReplayBench(Launch launch, Route route, Duration latency, Demands demands, Progress progress) {
        this.launch = launch.inScratch(file -> {});
        this.route = route;
        this.latency = latency;
        this.demands = demands;
        this.progress = progress;
    }

    /** Starts the level anew, untuned. */
    Streaming start() throws InterruptedException {
        return start(null);
    }

    private Streaming start(@Nullable Path tuning) throws InterruptedException {
        close();
        play = launch.tunedBy(tuning).start();
        if (play.hasQuit()) {
            throw new IllegalStateException("the level quit before its first frame, so there is nothing to tune");
        }
        Streaming streaming = play.world.streaming();
        // Every replay needs the same art, and the figures leave the cache out.
        long room = Runtime.getRuntime().maxMemory() / 4;
        streaming.configure(
                new Settings().artCache(Math.max(room, streaming.config().artCache())));
        return streaming;
    }

    /** Flies the level that was just started, as it is, and finds out what there is to tune. */
    Trial survey(List<String> keptLayers, @Nullable Double horizon) throws InterruptedException {
        Playthrough level = requireNonNull(play);
        Streaming streaming = level.world.streaming();
        Survey survey = new Survey(demands);
        Runnable cancel = Route.onArrival(level.world, place -> survey.look(streaming));
        Runnable stopNoting = streaming.onStep(survey::note);
        Trial original = fly(() -> survey.setting(streaming, keptLayers));
        cancel.run();
        stopNoting.run();
        Setting found = original.setting();
        Setting held = found.with(new Horizon(level.world, found, original.radii(), horizon));
        return new Trial(held, original.figures(), original.faults(), original.radii());
    }

    /** Flies it once more. Only a level that then plays the same is spared a new start for each replay. */
    void prepare(Trial original, Tuning existing) throws InterruptedException {
        this.existing = existing;
        Playthrough level = requireNonNull(play);
        long entities = level.world.streaming().stats().entitiesTotal();
        try {
            reusable = !level.hasQuit()
                    && fly(original::setting).figures().resembles(original.figures())
                    && level.world.streaming().stats().entitiesTotal() == entities;
        } catch (IllegalArgumentException | IllegalStateException e) {
            // As when a source that the route starts with was gone by its end. No new start would have come to this.
            reusable = false;
        }
    }

    @Override
    public Trial quickly(Setting setting) throws InterruptedException, IOException {
        if (reusable) {
            withFile(setting.overAnother(existing), requireNonNull(play).world.streaming()::applyTuning);
            try {
                Trial trial = fly(() -> setting);
                if (!play.hasQuit()) {
                    return trial;
                }
            } catch (IllegalArgumentException | IllegalStateException e) {
                // The level does not play twice, so it is started anew below.
            }
            reusable = false;
        }
        return afresh(setting);
    }

    @Override
    public Trial afresh(Setting setting) throws InterruptedException, IOException {
        withFile(setting.over(existing), this::start);
        return fly(() -> setting);
    }

    @Override
    public void turnsTo(String stage, int replaysLeft) {
        progress.turnTo(stage, replaysLeft);
    }

    @Override
    public void close() {
        if (play != null) {
            play.close();
            play = null;
        }
    }

    /** By way of a file, as a run would, which also tunes the layers that come later. */
    private static void withFile(Tuning tuning, FileUser user) throws IOException, InterruptedException {
        Path file;
        try {
            file = Files.createTempFile("vicinity-", ".tuning.json");
        } catch (IOException e) {
            throw new IOException(TemporaryFolder.unwritable(), e);
        }
        try {
            TuningFile.write(file, tuning);
            user.use(file);
        } finally {
            Files.delete(file);
        }
    }

    private Trial fly(Supplier<Setting> setting) throws InterruptedException {
        Playthrough level = requireNonNull(play);
        AtomicReference<Trial> trial = new AtomicReference<>();
        RadiiInForce radii = new RadiiInForce();
        Runnable stopLooking = Route.onArrival(level.world, place -> radii.look(level.world));
        level.onScriptThread(() -> {
            try (Route.Replay replay = route.replay(level.world);
                    Meter meter = new Meter(level.world, demands)) {
                level.world.delayReads(latency);
                while (!replay.isOver() && !level.hasQuit() && level.status() == 0) {
                    level.world.step(Headless.FRAME_SECONDS);
                }
                if (level.status() != 0) {
                    throw new IllegalStateException("the level failed during the replay, so it cannot be tuned");
                }
                replay.checkSources();
                radii.look(level.world);
                trial.set(new Trial(setting.get(), meter.figures(latency), meter.faults(), radii));
            } finally {
                stopLooking.run();
            }
        });
        progress.replayed();
        return requireNonNull(trial.get());
    }
}
