package dev.vicinity.internal.stream.port;

import java.util.List;
import java.util.stream.Stream;

/** Phases that run in order, as one. */
public final class PhaseList<C> implements Phase<C> {
    /** Replaced, never changed, since a phase may add or remove another. */
    private List<Phase<C>> phases = List.of();

    /** Puts a phase last. */
    public PhaseList<C> add(Phase<C> phase) {
        phases = Stream.concat(phases.stream(), Stream.of(phase)).toList();
        return this;
    }

    public void remove(Phase<C> phase) {
        phases = phases.stream().filter(each -> !each.equals(phase)).toList();
    }

    @Override
    public void run(C context) {
        List<Phase<C>> now = phases;
        for (int i = 0; i < now.size(); i++) {
            now.get(i).run(context);
        }
    }

    @Override
    public boolean hasWork() {
        return phases.stream().anyMatch(Phase::hasWork);
    }

    @Override
    public long pending() {
        return phases.stream().mapToLong(Phase::pending).sum();
    }

    @Override
    public long failed() {
        return phases.stream().mapToLong(Phase::failed).sum();
    }
}
