package dev.vicinity;

import dev.vicinity.internal.stream.cell.Invariants;
import java.util.function.DoubleConsumer;

/** The order of all that a frame does. A module adds its work at {@code beforeRule} or {@code afterStep}. */
final class Schedule {
    private Schedule() {}

    static void fill(Kernel kernel) {
        fillFrame(kernel);
        fillStep(kernel);
    }

    private static void fillFrame(Kernel kernel) {
        kernel.frame
                .add(frame -> kernel.tuner.putOnEarlyTuning())
                // Culling comes before the updates, which are skipped for what is out of view.
                .add(frame -> kernel.culler.decide())
                .add(frame -> kernel.updates.tell(DoubleConsumer::accept, frame.dt()))
                .add(frame -> kernel.world.hooks.update(frame.dt()))
                .add(frame -> kernel.scene.runControls(frame.dt(), kernel.callbacks))
                // Routes see, or overrule, where the game has put the sources.
                .add(frame -> kernel.beforeStep.tell((route, unused) -> route.run(), 0))
                .add(kernel.stepper)
                // Modules such as physics must know what has landed.
                .add(kernel.afterStep)
                .add(frame -> kernel.culler.beforeDrawing())
                .add(frame -> kernel.scene.root().updateGeometricState());
    }

    private static void fillStep(Kernel kernel) {
        kernel.step
                .add(step -> kernel.meter.begin())
                .add(step -> kernel.disk.catchUp())
                // 1. Take in what the game has done since the last step, since all of it may bear on the rule.
                .add(kernel.providers)
                .add(step -> kernel.scene.destroyRemoved())
                .add(step -> kernel.scene.pullMoves())
                .add(step -> kernel.tuner.tuneNewcomers())
                .add(step -> kernel.tuner.putOnEarlyTuning())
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
                .add(kernel.generators)
                .add(kernel.ground)
                .add(kernel.pyramids)
                // 4. Spend the budget. Swaps come first, since each must happen within one step.
                .add(kernel.swaps)
                .add(kernel.work)
                // 5. Tidy up, and start the workers on what the next step needs.
                .add(kernel.monitor)
                .add(step -> kernel.swaps.findReady(step.budget))
                .add(step -> kernel.generators.forgetIdle())
                .add(step -> kernel.world.hooks.catchUp())
                .add(step -> kernel.scene.endStep())
                .add(step -> kernel.artQueue.dispatch())
                .add(step -> kernel.archive.tend(kernel.time))
                // 6. Tell the game, last, since its callbacks may change anything.
                .add(step -> kernel.meter.end(step.budget.spent()))
                .add(kernel.events);
        if (Invariants.class.desiredAssertionStatus()) {
            kernel.step.add(new Invariants(kernel.manifest, kernel.ledger));
        }
    }
}
