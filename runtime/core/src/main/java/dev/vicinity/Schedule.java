package dev.vicinity;

import dev.vicinity.internal.stream.cell.Invariants;
import dev.vicinity.internal.stream.port.Frame;
import dev.vicinity.internal.stream.port.PhaseList;
import java.util.function.DoubleConsumer;

/** The order of all that a frame does. A module adds its work at {@code beforeRule}, {@code afterRule} or {@code afterStep}. */
final class Schedule {
    private Schedule() {}

    static void fill(Kernel kernel) {
        fillFrame(kernel);
        fillStep(kernel);
    }

    /** An editor's frame, which lasts no time for anything but the lamps. */
    static void runStill(Kernel kernel, Frame frame, double seconds) {
        kernel.assets.uploads.beginFrame();
        kernel.stepper.run(frame);
        kernel.presenters.run(frame);
        kernel.scene.lamps.update(seconds);
        kernel.scene.updateGeometricState();
    }

    private static void fillFrame(Kernel kernel) {
        PhaseList<Frame> play = new PhaseList<Frame>()
                .add(frame -> runTheGame(kernel, frame.dt()))
                .add(kernel.stepper)
                // Modules such as physics must know what has landed.
                .add(kernel.afterStep)
                .add(kernel.presenters);
        kernel.frame
                .add(frame -> kernel.assets.uploads.beginFrame())
                .add(kernel.beforeGame)
                .add(frame -> {
                    if (kernel.manifest.authority().isSuspended()) {
                        kernel.updates.tell(DoubleConsumer::accept, frame.dt());
                    } else {
                        play.run(frame);
                    }
                })
                .add(kernel.afterGame)
                .add(frame -> {
                    kernel.culler.beforeDrawing();
                    kernel.scene.lamps.update(frame.dt());
                    kernel.scene.updateGeometricState();
                });
    }

    private static void runTheGame(Kernel kernel, double dt) {
        kernel.tuner.putOnEarlyTuning();
        // Culling comes before the updates, which are skipped for what is out of view.
        kernel.culler.decide();
        kernel.updates.tell(DoubleConsumer::accept, dt);
        kernel.timers.wakeStanding();
        kernel.world.hooks.update(dt);
        kernel.scene.runControls(dt);
        // Routes see, or overrule, where the game has put the sources.
        kernel.beforeStep.tell((route, unused) -> route.run(), 0);
    }

    private static void fillStep(Kernel kernel) {
        kernel.step
                .add(step -> {
                    kernel.meter.begin();
                    kernel.disk.catchUp();
                })
                // 1. Take in what the game has done since the last step, since all of it may bear on the rule.
                .add(kernel.providers)
                .add(step -> {
                    kernel.scene.destroyRemoved();
                    kernel.scene.pullMoves();
                    kernel.tuner.tuneNewcomers();
                    kernel.tuner.putOnEarlyTuning();
                })
                .add(kernel.beforeRule)
                .add(kernel.sourceSettings)
                .add(step -> kernel.ground.remeasure())
                .add(kernel.faults)
                .add(kernel.proxyLoader)
                // 2. Apply the rule.
                .add(step -> kernel.sources.track(kernel.time))
                .add(kernel.aimUpdater)
                // 3. Bring in what wanted cells need. A generator waits for the pages, which may have its cells.
                .add(kernel.prefetcher)
                // Travellers join the wanted cells that they have reached, and what is due while away happens.
                .add(kernel.agenda)
                // What must keep clear of content that has changed is forgotten, and so made again at once.
                .add(kernel.avoidance)
                .add(kernel.generators)
                .add(kernel.ground)
                .add(kernel.afterRule)
                // The limit must know all the cells that are wanted, and the levels of proxies which it has cut.
                .add(kernel.memory)
                .add(kernel.pyramids)
                // What is needed follows from the aims, which are now final.
                .add(kernel.needs)
                // 4. Spend the budget. Swaps come first, since each must happen within one step.
                .add(kernel.swaps)
                .add(kernel.work)
                // 5. Tidy up, and start the workers on what the next step needs.
                .add(kernel.monitor)
                .add(step -> {
                    kernel.swaps.findReady(step.budget);
                    if (!kernel.needs.mayNeedAGeneratedCell()) {
                        kernel.generators.forgetIdle();
                    }
                    kernel.world.hooks.catchUp();
                    kernel.scene.endStep();
                    kernel.artQueue.dispatch();
                    kernel.archive.tend(kernel.time);
                })
                // 6. Tell the game, last, since its callbacks may change anything.
                .add(step -> kernel.meter.end(step.budget.spent()))
                .add(kernel.events)
                .add(step -> kernel.memory.endStep());
        if (Invariants.class.desiredAssertionStatus()) {
            kernel.step.add(new Invariants(kernel.manifest, kernel.ledger));
        }
    }
}
