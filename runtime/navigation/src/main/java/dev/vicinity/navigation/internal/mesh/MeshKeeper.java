package dev.vicinity.navigation.internal.mesh;

import dev.vicinity.internal.module.RulesInForce;
import dev.vicinity.internal.residency.LayerRule;
import dev.vicinity.internal.residency.Outlook;
import dev.vicinity.internal.space.Box;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.GroundArea;
import dev.vicinity.internal.space.Torus;
import dev.vicinity.internal.store.Worker;
import dev.vicinity.internal.stream.port.Phase;
import dev.vicinity.internal.stream.port.Progress;
import dev.vicinity.internal.stream.port.Step;
import dev.vicinity.navigation.internal.make.TileMaker;
import dev.vicinity.navigation.internal.tile.AgentSize;
import dev.vicinity.navigation.internal.tile.TileGrid;
import dev.vicinity.option.Radii;
import java.util.Collection;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Keeps the mesh in line with its settings, the sources and the colliders, once it is on. */
final class MeshKeeper implements Phase<Step> {
    final Tally tally = new Tally();

    private final RulesInForce rules;
    private final DoubleSupplier time;
    private final Inputs inputs;
    private final TileMaker maker;
    private final Worker worker;

    private AgentSize size;

    /** Null until the mesh is on: a bake can ask for tiles before that. */
    private @Nullable LayerRule rule;

    private Torus map;
    private TileStream stream;

    /** What the tiles were last aimed by; null once the settings have changed. */
    private @Nullable Outlook outlook;

    private double lastStepAt = Double.NaN;

    MeshKeeper(
            AgentSize size,
            RulesInForce rules,
            DoubleSupplier time,
            Function<Consumer<Box>, Inputs> inputs,
            TileMaker maker,
            Worker worker) {
        this.size = size;
        this.rules = rules;
        this.time = time;
        this.maker = maker;
        this.worker = worker;
        this.inputs = inputs.apply(this::changed);
        this.inputs.onReshape(this::reshaped);
        this.map = rules.world().torus();
        this.stream = new TileStream(TileGrid.of(size, map), this.inputs, maker, worker, tally, time);
    }

    void configure(AgentSize newSize, @Nullable Double loadRadius) {
        rule = loadRadius == null ? LayerRule.DEFAULT : new LayerRule(Radii.of(loadRadius), true);
        outlook = null;
        if (!newSize.equals(size)) {
            size = newSize;
            startAfresh();
        }
    }

    /** As of the last step, or the last call of {@link #current}. */
    TileStream stream() {
        return stream;
    }

    /** With each tile in doubt that a change so far bears on. */
    TileStream current() {
        if (!map.hasPeriodsOf(rules.world().torus())) {
            map = rules.world().torus();
            startAfresh();
        }
        inputs.catchUp();
        return stream;
    }

    /** Brings some tiles up to date on this thread. Returns whether any has changed. */
    boolean finishNow(Collection<Slot> slots) {
        long before = tally.revision();
        slots.forEach(slot -> stream.queue.finishNow(slot, time.getAsDouble()));
        return tally.revision() != before;
    }

    @Override
    public void run(Step step) {
        current();
        if (outlook != rules.outlook()) {
            outlook = rules.outlook();
            stream.aim(rule == null ? List.of() : outlook.reaches(rule));
        }
        double now = time.getAsDouble();
        step.notePrepared(stream.dropUnwanted(step.budget));
        step.notePrepared(stream.queue.advance(step.budget, step.waits(), now, now != lastStepAt));
        lastStepAt = now;
    }

    @Override
    public boolean hasWork() {
        return outlook != rules.outlook() || inputs.hasNews() || stream.hasUnwanted() || stream.queue.hasWork();
    }

    boolean isOn() {
        return rule != null;
    }

    void bake(Progress progress, BiConsumer<CellKey, byte[]> blocks) {
        new TileBaker(current().grid, inputs, maker).bake(progress, blocks);
    }

    void close() {
        worker.close();
    }

    private void changed(Box box) {
        stream.changed(box);
    }

    private void reshaped(GroundArea area) {
        stream.changed(area);
    }

    private void startAfresh() {
        stream.clear();
        stream = new TileStream(TileGrid.of(size, map), inputs, maker, worker, tally, time);
        outlook = null;
    }
}
