package dev.vicinity.internal.stream.step;

import dev.vicinity.internal.art.Headroom;
import dev.vicinity.internal.callback.Callbacks;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.internal.stream.config.Configuration;
import dev.vicinity.internal.stream.port.Budget;
import dev.vicinity.internal.stream.port.Frame;
import dev.vicinity.internal.stream.port.Phase;
import dev.vicinity.internal.stream.port.ScenePort;
import dev.vicinity.internal.stream.port.SlowDisk;
import dev.vicinity.internal.stream.port.Step;
import dev.vicinity.internal.stream.procgen.Generators;
import java.util.function.LongSupplier;

/** Runs streaming steps: one in each frame, one by itself, or as many as it takes. */
public final class Stepper implements Phase<Frame> {
    /** A flush gives up after this many steps in which callbacks changed the aims, or nothing moved. */
    private static final int MOST_RESTLESS_STEPS = 2000;

    /** A flush also gives up after this many moves, plus a few for each group and proxy in the world. */
    private static final long SPARE_ACTIONS = 500_000;

    private static final long ACTIONS_FOR_A_GROUP = 8;

    private final Phase<Step> phases;
    private final Manifest manifest;
    private final Configuration configuration;
    private final Generators generators;
    private final ScenePort scene;
    private final SlowDisk disk;
    private final Callbacks callbacks;
    private final Step step;

    public Stepper(
            Phase<Step> phases,
            Manifest manifest,
            Configuration configuration,
            Generators generators,
            ScenePort scene,
            SlowDisk disk,
            Callbacks callbacks,
            LongSupplier nanoClock) {
        this.phases = phases;
        this.manifest = manifest;
        this.configuration = configuration;
        this.generators = generators;
        this.scene = scene;
        this.disk = disk;
        this.callbacks = callbacks;
        this.step = new Step(new Budget(nanoClock));
    }

    @Override
    public void run(Frame frame) {
        step.beginCall();
        step(frame.waits(), disk.isOn());
    }

    /** A step outside a frame, for which no time passes and no read is delayed. */
    public void step() {
        step.beginCall();
        step(true, false);
    }

    public void flush() {
        long generated = generators.groupsMade();
        long actionsLeft = mostActions();
        int restlessSteps = 0;
        step.beginCall();
        do {
            if (actionsLeft <= 0 || restlessSteps > MOST_RESTLESS_STEPS) {
                throw new IllegalStateException(
                        "streaming does not settle: callbacks keep moving a source or making work");
            }
            step(true, false);
            if (step.aimsChanged() || !step.didAnything()) {
                restlessSteps++;
            }
            // What a generator makes was not there to be counted at the start.
            actionsLeft += ACTIONS_FOR_A_GROUP * (generators.groupsMade() - generated) - step.budget.actions();
            generated = generators.groupsMade();
            scene.pullMoves();
        } while (phases.hasWork());
    }

    private void step(boolean waits, boolean delayed) {
        callbacks.refuseInside();
        Headroom.check(0);
        step.begin(waits);
        step.budget.begin(configuration.budget(), configuration.budgetMs(), waits, delayed, mostActions());
        phases.run(step);
    }

    private long mostActions() {
        long known = 0;
        for (int i = 0; i < manifest.layers.size(); i++) {
            known += manifest.layers.get(i).groups() + manifest.layers.get(i).proxies();
        }
        return SPARE_ACTIONS + ACTIONS_FOR_A_GROUP * known;
    }
}
