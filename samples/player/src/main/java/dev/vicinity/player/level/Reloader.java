package dev.vicinity.player.level;

import dev.vicinity.player.io.Console;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** Runs a level again when a file that it read is saved: on a thread of its own, while the old one plays on. */
final class Reloader implements AutoCloseable {
    private static final long MILLIS_BETWEEN_LOOKS = 200;

    private record Pose(Vector3d position, Quaterniond rotation) {}

    private final Launch launch;
    private final WatchedFiles files = new WatchedFiles(System::nanoTime);
    private final ScheduledExecutorService looker = Executors.newSingleThreadScheduledExecutor();
    private final ExecutorService loader = Executors.newSingleThreadExecutor();
    private final AtomicReference<@Nullable Playthrough> ready = new AtomicReference<>();

    /** The level whose top level is running, or is about to. */
    private @Nullable Playthrough latest;

    private volatile @Nullable Pose pose;

    /** Whether a level has run. Until then the player has no place to keep. */
    private volatile boolean anyRan;

    private volatile String problem = "";

    Reloader(Launch launch) {
        this.launch = launch;
    }

    /** The level's first run. If that fails, an empty world stands until a save mends it. */
    Playthrough first() {
        Playthrough first = prepare();
        Future<?> unused = looker.scheduleWithFixedDelay(
                this::look, MILLIS_BETWEEN_LOOKS, MILLIS_BETWEEN_LOOKS, TimeUnit.MILLISECONDS);
        anyRan = run(first);
        return anyRan ? first : launch.prepare();
    }

    /** A level that is ready to take over from the running one, with its player in the same place; or else null. */
    @Nullable
    Playthrough take(Playthrough running) {
        if (running.assets instanceof WatchedRun run) {
            run.finishWrites();
        }
        if (anyRan && running.player.exists()) {
            pose = new Pose(running.player.worldPosition(), running.player.rotation());
        }
        Playthrough next = ready.getAndSet(null);
        if (next != null) {
            next.world.takeOver();
            keepPose(next);
            anyRan = true;
        }
        return next;
    }

    /** This process has just written a file, which is no reason to run the level again. */
    void noteOwnWrite(Path file) {
        files.writing(file);
        files.written(file);
    }

    /** The error that the last save, or a callback since, has raised; or else empty. */
    String problem() {
        return problem;
    }

    @Override
    public void close() {
        looker.shutdownNow();
        halt();
        loader.shutdownNow();
        offer(null);
    }

    private void look() {
        if (files.haveSettledAfterAChange()) {
            halt();
            Playthrough next = prepare();
            loader.execute(() -> {
                if (run(next)) {
                    offer(next);
                }
            });
        }
    }

    private synchronized Playthrough prepare() {
        files.add(launch.script());
        if (launch.tuning() != null) {
            files.add(launch.tuning());
        }
        Playthrough next = launch.prepare(new WatchedRun(files));
        next.world.onError((message, cause) -> problem = message);
        latest = next;
        return next;
    }

    /** A top level that is stuck in a loop must not keep the next save waiting. */
    private synchronized void halt() {
        Playthrough loading = latest;
        if (loading != null) {
            latest = null;
            loading.level.halt();
        }
    }

    /** Returns whether it ran to its end. */
    private synchronized boolean finish(Playthrough play) {
        boolean halted = latest != play;
        latest = halted ? latest : null;
        return !halted;
    }

    /** A script that is half edited must not spoil a save, so its files count only once its top level has run. */
    private boolean run(Playthrough play) {
        boolean ranToItsEnd = false;
        problem = "";
        try {
            launch.run(play);
            if (keepPose(play) && !play.hasQuit()) {
                play.onScriptThread(play.world.streaming()::flush);
            }
            ranToItsEnd = finish(play);
            if (ranToItsEnd) {
                ((WatchedRun) play.assets).keepFiles();
                return true;
            }
        } catch (RuntimeException | VirtualMachineError | IOException e) {
            if (ranToItsEnd || finish(play)) {
                problem = Console.headline(e);
                launch.console().fail(e);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        play.close();
        return false;
    }

    private boolean keepPose(Playthrough play) {
        Pose kept = pose;
        if (kept == null || !play.player.exists() || play.player.parent() != null) {
            return false;
        }
        play.player.setPosition(kept.position());
        play.player.setRotation(kept.rotation());
        return true;
    }

    private void offer(@Nullable Playthrough play) {
        Playthrough neverShown = ready.getAndSet(play);
        if (neverShown != null) {
            neverShown.close();
        }
    }
}
