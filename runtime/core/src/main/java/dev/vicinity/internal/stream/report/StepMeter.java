package dev.vicinity.internal.stream.report;

import dev.vicinity.info.StepInfo;
import dev.vicinity.internal.callback.Callbacks;
import dev.vicinity.internal.callback.Subscribers;
import dev.vicinity.internal.codec.Columns;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.Group;
import dev.vicinity.internal.stream.cell.RowLedger;
import dev.vicinity.internal.stream.move.ArrivalListener;
import dev.vicinity.internal.stream.source.LiveSource;
import dev.vicinity.internal.stream.source.Sources;
import dev.vicinity.record.Transform;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** Tells subscribers what each step did. Without a subscriber it measures nothing. */
public final class StepMeter implements ArrivalListener {
    private record Arrival(Cell cell, String name, Transform place, int entities) {}

    private static final double NANOS_PER_MILLISECOND = 1e6;

    private final Subscribers<Consumer<StepInfo>> subscribers;
    private final Sources sources;
    private final LongSupplier nanoClock;

    /** Asked at the end of the step, since a start hook may move its group. */
    private final List<Supplier<Arrival>> landed = new ArrayList<>();

    private boolean measuring;
    private long began;
    private long wasted;

    public StepMeter(Callbacks callbacks, Sources sources, LongSupplier nanoClock) {
        this.sources = sources;
        this.nanoClock = nanoClock;
        this.subscribers = new Subscribers<>(callbacks, "an onStep callback");
    }

    public Runnable on(Consumer<StepInfo> callback) {
        return subscribers.add(callback);
    }

    public void begin() {
        measuring = !subscribers.isEmpty();
        began = measuring ? nanoClock.getAsLong() : 0;
        wasted = 0;
        landed.clear();
    }

    /** An inactive group counts when it is activated. */
    @Override
    public void arrived(Group group) {
        if (measuring && group.isActive()) {
            landed.add(() -> new Arrival(group.cell(), group.root.name(), group.root.transform(), group.entities()));
        }
    }

    @Override
    public void arrived(Cell cell, RowLedger.Range groups) {
        Columns columns = groups.rows().columns;
        for (int group = groups.first(); measuring && group < groups.end(); group++) {
            int row = columns.firstRow(group);
            Arrival arrival = new Arrival(
                    cell, columns.name(row), groups.rows().transform(row), columns.firstRow(group + 1) - row);
            landed.add(() -> arrival);
        }
    }

    void wasted() {
        wasted++;
    }

    public void end(long spent) {
        if (measuring) {
            double millis = (nanoClock.getAsLong() - began) / NANOS_PER_MILLISECOND;
            StepInfo step = new StepInfo(
                    millis,
                    spent,
                    wasted,
                    landed.stream().map(Supplier::get).map(this::landing).toList());
            landed.clear();
            subscribers.tell(callback -> callback.accept(step));
        }
    }

    private StepInfo.Landing landing(Arrival group) {
        Transform at = group.place();
        String nearest = "";
        double least = Double.POSITIVE_INFINITY;
        for (LiveSource source : sources.all()) {
            double distance = source.distanceTo(at.x(), at.z());
            if (group.cell().lattice().isStacked()) {
                distance = Math.hypot(distance, source.snapshot().y() - at.y());
            }
            if (source.isEnabled()
                    && !source.traits().excludes()
                    && source.traits().bearsOn(group.cell().layer().name)
                    && distance < least) {
                least = distance;
                nearest = source.name();
            }
        }
        return new StepInfo.Landing(
                group.cell().layer().name,
                group.cell().keyText(),
                group.name(),
                at.position(),
                group.entities(),
                nearest,
                least);
    }
}
