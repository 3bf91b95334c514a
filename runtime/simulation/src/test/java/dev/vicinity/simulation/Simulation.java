package dev.vicinity.simulation;

import dev.vicinity.Entity;
import dev.vicinity.TestWorlds;
import dev.vicinity.info.Stats;
import dev.vicinity.internal.store.StoreException;
import dev.vicinity.option.Settings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.StreamHandler;

/** Plays one seeded game on a slow and failing machine, and checks every invariant after every step. */
final class Simulation {
    private static final Logger LOGGER = Logger.getLogger("dev.vicinity");
    private static final int STEPS = 150;
    private static final int GROUPS = 50;

    private final Game game;
    private final EntityPlay entities;
    private final StreamingPlay streaming;
    private final FilePlay files;
    private final List<Throwable> logged = Collections.synchronizedList(new ArrayList<>());

    /** Whether a callback that runs now was called by the step itself, and not by the game's own call. */
    private boolean stepping;

    private boolean callbackPlayed;

    Simulation(Game game) {
        this.game = game;
        entities = new EntityPlay(game);
        streaming = new StreamingPlay(game);
        files = new FilePlay(game, this::audit);
    }

    void play() {
        Handler handler = new StreamHandler() {
            @Override
            public synchronized void publish(LogRecord record) {
                if (record.getThrown() != null) {
                    logged.add(record.getThrown());
                }
            }
        };
        LOGGER.setUseParentHandlers(false);
        LOGGER.addHandler(handler);
        try {
            new Script(game).start(this::inCallback, GROUPS);
            if (game.has(Feature.WORLD_FILE) && !game.oneIn(3)) {
                files.bakeAndOpen();
            }
            for (int step = 0; step < STEPS; step++) {
                playBetweenSteps();
                step();
            }
            settle();
            standEverything();
        } catch (AssertionError | RuntimeException | OutOfMemoryError e) {
            throw new AssertionError(e + "\nin " + game.story(), e);
        } finally {
            LOGGER.removeHandler(handler);
            game.run.close();
        }
    }

    private void playBetweenSteps() {
        if (game.has(Feature.RESTARTS) && game.oneIn(50)) {
            restart();
        } else if (game.oneIn(50)) {
            settle();
        }
        if (game.oneIn(8)) {
            game.faults.vary(game.random);
        }
        game.run.nanosPerReading = game.has(Feature.SLOW_CLOCK) ? game.random.nextInt(3) * 200_000L : 0;
        game.run.work(game.random);
        if (game.has(Feature.MEMORY_LIMIT) && game.oneIn(20)) {
            game.did("memory limit");
            streaming.limitMemory();
        }
        streaming.moveSources();
        for (int i = game.random.nextInt(5); i > 0; i--) {
            act();
        }
    }

    private void act() {
        IdentityCheck.noticeReleases(game.run, game.expected);
        int choice = game.random.nextInt(200);
        try {
            if (choice == 0) {
                entities.clear();
            } else if (choice < 12) {
                files.act();
            } else if (choice < 50) {
                streaming.act();
            } else if (choice < 80 && game.has(Feature.TIMERS)) {
                Alarms.act(game);
            } else if (choice >= 160 && choice < 180 && game.has(Feature.STAMPS) && game.run.hasRunAFrame) {
                StampPlay.act(game);
            } else if (choice >= 180 && game.has(Feature.AGENTS) && !callbackPlayed) {
                // In a callback it is not known whether an agent has walked its frame yet.
                Couriers.act(game);
            } else {
                entities.act();
            }
        } catch (RuntimeException | OutOfMemoryError e) {
            // A call that a fault stops must have changed nothing, which the next check shows.
            if (!Faults.isInjected(e) && !(e instanceof StoreException)) {
                throw e;
            }
            game.did("  failed: " + e.getMessage());
        }
    }

    private void inCallback(Entity self) {
        if (!stepping) {
            return;
        }
        if (game.has(Feature.PLAYING_CALLBACKS) && game.oneIn(8)) {
            stepping = false;
            callbackPlayed = true;
            game.did("in a callback of " + self + ":");
            try {
                new IdentityCheck(game, game.run, game.expected).meetWhatStands();
                if (self != null && game.random.nextBoolean()) {
                    entities.nudge(self);
                } else {
                    act();
                }
            } finally {
                stepping = true;
            }
        }
        game.faults.inCallback("hook");
    }

    private void step() {
        Run run = game.run;
        StepCheck check = new StepCheck(game, checkAll());
        boolean waits = game.oneIn(4);
        game.did(waits ? "a step that waits" : "a frame");
        // Long frames bring the retries of what has failed. Physics would only cut them short.
        double dt = game.has(Feature.BODIES) ? 0.05 : game.oneIn(3) ? 2 : 0.1;
        Alarms.pass(game, dt);
        Couriers.pass(game, dt);
        callbackPlayed = false;
        stepping = true;
        check.watch(waits ? () -> run.world.step(dt) : () -> run.world.update(dt));
        stepping = false;
        run.hasRunAFrame = true;
        if (!waits && !callbackPlayed) {
            check.checkItDidNotWait();
        }
        run.drawn |= game.oneIn(80);
        if (run.drawn) {
            run.draw();
        }
        Census after = checkAll();
        after.statesOfRows().forEach(state -> game.statesOfRows.merge(state, 1L, Long::sum));
        TestWorlds.checkArt(run.world, run.drawn, false);
        if (!callbackPlayed) {
            run.hooks.checkAllAreTold();
            check.check(after, waits || run.nanosPerReading == 0);
        }
        game.damagedProxy &= callbackPlayed;
    }

    private Census checkAll() {
        for (Throwable thrown : List.copyOf(logged)) {
            if (thrown instanceof AssertionError || !Faults.isInjected(thrown)) {
                throw new AssertionError("the runtime logged " + thrown, thrown);
            }
        }
        logged.clear();
        if (!game.has(Feature.UNTOUCHED)) {
            game.run.entities.findAll("*").forEach(entities::touch);
        }
        game.run.hooks.checkOrder();
        StampPlay.check(game);
        new IdentityCheck(game, game.run, game.expected).check();
        Census census = new Census(game.run, game.expected);
        census.check();
        return census;
    }

    private void restart() {
        game.did("restart");
        game.run.close();
        game.faults.stop();
        game.swapping = false;
        new Script(game).start(this::inCallback, GROUPS / 2);
        for (int i = game.random.nextInt(3) * 3; i > 0; i--) {
            step();
        }
        game.faults.stop();
        files.restore();
    }

    private void settle() {
        game.did("settle");
        game.faults.stop();
        outlastFailures();
        StepCheck.checkSettled(game, checkAll());
        if (game.has(Feature.AVOIDING)) {
            Clearings.check(game);
        }
        if (game.has(Feature.NAVIGATION)) {
            Roofs.check(game);
        }
        if (game.has(Feature.STAMPS)) {
            StampPlay.checkSettled(game);
        }
        game.run.hooks.checkAllAreTold();
        game.swapping &= !game.run.streaming.config().loading()
                || !game.run.streaming.config().unloading();
    }

    /** Reads that failed on the worker are only noticed in the first round. */
    private void outlastFailures() {
        for (int round = 0; round < 3; round++) {
            Alarms.pass(game, 60);
            Couriers.pass(game, 60);
            game.run.world.step(60);
            game.run.streaming.flush();
        }
        Alarms.checkNoneIsOverdue(game);
        Couriers.checkNoneIsOverdue(game);
    }

    private Map<String, Long> audit(Runnable prepare) {
        Run main = game.run;
        Expected expected = game.expected;
        game.did("  in a run on the side:");
        game.faults.stop();
        try {
            new Script(game).start(entity -> {}, 3);
            prepare.run();
            standEverything();
            Map<String, Long> ids = new HashMap<>();
            game.expected.all().forEach(thing -> ids.put(thing.tag, thing.handle.id()));
            return ids;
        } catch (RuntimeException e) {
            throw new AssertionError("a run on the side failed", e);
        } finally {
            game.run.close();
            game.run = main;
            game.expected = expected;
            game.did("  back from the side");
        }
    }

    private void standEverything() {
        Run run = game.run;
        game.did("stand everything");
        if (run.excluder != null) {
            run.excluder.remove();
        }
        run.streaming.configure(new Settings()
                .loading(true)
                .unloading(true)
                .activateRadius(0)
                .budget(10_000)
                .memoryLimit(0));
        run.streaming
                .layers()
                .forEach(layer -> run.streaming.setLayer(
                        layer.name(), StreamingPlay.plain().persistent(true)));
        outlastFailures();
        if (run.drawn) {
            // Textures that the memory limit kept out are decoded at the next drawing.
            run.draw();
        }
        Stats stats = checkAll().stats;
        run.hooks.checkAllAreTold();
        TestWorlds.checkArt(run.world, run.drawn, true);
        game.expected.all().forEach(thing -> Check.that(thing.stands(), "nothing is lost", thing));
        Check.count(stats.bytesResident(), stats.bytesStored(), "bytesResident");
        Check.count(stats.proxiesResident(), 0, "proxiesResident");
        Check.count(stats.entitiesActive(), stats.entitiesTotal(), "entitiesActive");
    }
}
