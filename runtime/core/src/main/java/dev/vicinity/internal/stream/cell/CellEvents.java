package dev.vicinity.internal.stream.cell;

import static java.util.Objects.requireNonNull;

import dev.vicinity.info.CellEvent;
import dev.vicinity.internal.callback.Callbacks;
import dev.vicinity.internal.callback.Subscribers;
import dev.vicinity.internal.residency.Aim;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.stream.port.Phase;
import dev.vicinity.internal.stream.port.Step;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Holds cells' events until the step is over. */
public final class CellEvents implements Phase<Step> {
    private final Map<CellEvent.Kind, Subscribers<Consumer<CellEvent>>> subscribers =
            new EnumMap<>(CellEvent.Kind.class);
    private List<CellEvent> queued = new ArrayList<>();
    private boolean muted;

    public CellEvents(Callbacks callbacks) {
        for (CellEvent.Kind kind : CellEvent.Kind.values()) {
            subscribers.put(
                    kind, new Subscribers<>(callbacks, "a \"" + kind.name().toLowerCase(Locale.ROOT) + "\" callback"));
        }
    }

    public Runnable on(CellEvent.Kind kind, Consumer<CellEvent> callback) {
        return requireNonNull(subscribers.get(kind)).add(callback);
    }

    /** No callback hears of anything from now on. */
    public void mute() {
        muted = true;
    }

    public void queue(CellEvent.Kind kind, Cell cell, @Nullable String cause) {
        if (!muted) {
            queued.add(new CellEvent(kind, cell.keyText(), cell.layer().name, cell.square(0), cause));
        }
    }

    /** Queues a failure for a square, which need have no cell. */
    public void queueFailure(Layer layer, CellKey key, String cause) {
        queue(CellEvent.Kind.FAILED, new Cell(layer, key), cause);
    }

    /** Queues the events for what has become of a cell since its last event. */
    void review(Cell cell) {
        if (cell.announced() == Aim.ACTIVE
                && cell.aim() != Aim.ACTIVE
                && cell.standing().activeReleasable() == 0) {
            announce(cell, Aim.LOADED, CellEvent.Kind.DEACTIVATED);
        }
        if (cell.announced() == Aim.RELEASED) {
            if (cell.isWanted() && cell.groups() > 0 && cell.isWhole()) {
                announce(cell, Aim.LOADED, CellEvent.Kind.LOADED);
            }
        } else if (!cell.isWanted() && cell.standing().releasableCount() == 0) {
            announce(cell, Aim.RELEASED, CellEvent.Kind.RELEASED);
        }
        if (cell.announced() == Aim.LOADED && cell.shouldBeActive() && cell.isFullyActive()) {
            announce(cell, Aim.ACTIVE, CellEvent.Kind.ACTIVATED);
        }
    }

    /** Queues the last events of a cell that goes at once, with its layer's grid. */
    void announceGone(Cell cell) {
        if (cell.announced() == Aim.ACTIVE) {
            announce(cell, Aim.LOADED, CellEvent.Kind.DEACTIVATED);
        }
        if (cell.announced() == Aim.LOADED) {
            announce(cell, Aim.RELEASED, CellEvent.Kind.RELEASED);
        }
    }

    @Override
    public boolean hasWork() {
        return !queued.isEmpty();
    }

    /** Events that the callbacks cause wait for the next step. */
    @Override
    public void run(Step step) {
        if (queued.isEmpty()) {
            return;
        }
        List<CellEvent> due = queued;
        queued = new ArrayList<>();
        for (CellEvent event : due) {
            requireNonNull(subscribers.get(event.kind())).tell(callback -> callback.accept(event));
        }
    }

    private void announce(Cell cell, Aim now, CellEvent.Kind kind) {
        cell.setAnnounced(now);
        if (kind == CellEvent.Kind.LOADED
                || kind == CellEvent.Kind.RELEASED
                || !requireNonNull(subscribers.get(kind)).isEmpty()) {
            queue(kind, cell, null);
        }
    }
}
