package dev.vicinity.internal.stream.port;

import java.util.Arrays;
import java.util.stream.Stream;

/** Phases that run in order, as one. */
public final class PhaseList<C> implements Phase<C> {
    /** Replaced, never changed, since a phase may add or remove another. */
    private Phase<C>[] phases = arrayOf(Stream.empty());

    /** Puts a phase last. */
    public PhaseList<C> add(Phase<C> phase) {
        phases = arrayOf(Stream.concat(Arrays.stream(phases), Stream.of(phase)));
        return this;
    }

    public void remove(Phase<C> phase) {
        phases = arrayOf(Arrays.stream(phases).filter(each -> !each.equals(phase)));
    }

    @Override
    public void run(C context) {
        for (Phase<C> phase : phases) {
            phase.run(context);
        }
    }

    @Override
    public boolean hasWork() {
        return Arrays.stream(phases).anyMatch(Phase::hasWork);
    }

    @Override
    public long pending() {
        long sum = 0;
        for (Phase<C> phase : phases) {
            sum += phase.pending();
        }
        return sum;
    }

    @Override
    public long failed() {
        long sum = 0;
        for (Phase<C> phase : phases) {
            sum += phase.failed();
        }
        return sum;
    }

    @SuppressWarnings("unchecked") // The array never leaves this class.
    private static <C> Phase<C>[] arrayOf(Stream<Phase<C>> phases) {
        return phases.toArray(Phase[]::new);
    }
}
