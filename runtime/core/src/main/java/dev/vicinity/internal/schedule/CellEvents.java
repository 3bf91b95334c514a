package dev.vicinity.internal.schedule;

import static java.util.Objects.requireNonNull;

import dev.vicinity.info.CellEvent;
import dev.vicinity.internal.callback.Callbacks;
import dev.vicinity.internal.callback.Subscribers;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Holds cells' events until the step is over. */
public final class CellEvents {
    private final Map<CellEvent.Kind, Subscribers<Consumer<CellEvent>>> subscribers =
            new EnumMap<>(CellEvent.Kind.class);
    private List<CellEvent> queued = new ArrayList<>();

    CellEvents(Callbacks callbacks) {
        for (CellEvent.Kind kind : CellEvent.Kind.values()) {
            subscribers.put(
                    kind, new Subscribers<>(callbacks, "a \"" + kind.name().toLowerCase(Locale.ROOT) + "\" callback"));
        }
    }

    public Runnable on(CellEvent.Kind kind, Consumer<CellEvent> callback) {
        return requireNonNull(subscribers.get(kind)).add(callback);
    }

    void queue(CellEvent.Kind kind, Cell cell, @Nullable String cause) {
        queued.add(new CellEvent(kind, cell.keyText(), cell.layer.name, cell.square(), cause));
    }

    void queueIfHeard(CellEvent.Kind kind, Cell cell) {
        if (!requireNonNull(subscribers.get(kind)).isEmpty()) {
            queue(kind, cell, null);
        }
    }

    boolean isEmpty() {
        return queued.isEmpty();
    }

    /** Events that the callbacks cause wait for the next step. */
    void dispatch() {
        if (queued.isEmpty()) {
            return;
        }
        List<CellEvent> due = queued;
        queued = new ArrayList<>();
        for (CellEvent event : due) {
            requireNonNull(subscribers.get(event.kind())).tell(callback -> callback.accept(event));
        }
    }
}
