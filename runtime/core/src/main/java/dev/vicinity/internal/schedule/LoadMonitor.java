package dev.vicinity.internal.schedule;

import dev.vicinity.internal.residency.Place;
import org.jspecify.annotations.Nullable;

/** Watches the steps for the troubles that only show over time. A change of settings clears them. */
public final class LoadMonitor {
    /** A cell that has been loaded that many times in quick succession. */
    public record Thrash(String layer, Place place, int loads) {}

    /**
     * Loads that fall behind a moving source.
     *
     * @param needed entities a step that would have kept up
     * @param outOfTime whether time ended the steps, and not the count of entities
     */
    public record Lag(String layer, long needed, boolean outOfTime) {}

    private record Seen<T>(T symptom, double at, long revision) {}

    /** A cell that is wanted again within this many seconds was let go for nothing. A symptom lasts as long. */
    private static final double SOON = 10;

    private static final int RETURNS_OF_A_THRASH = 3;

    /** Fewer steps than this may be a teleport. */
    private static final int STEPS_OF_A_LAG = 5;

    private final Streamer streamer;
    private @Nullable Seen<Thrash> thrash;
    private @Nullable Seen<Lag> lag;

    /** Since the budget last sufficed: the steps in which a source moved, and the entities that came into range. */
    private int stepsBehind;

    /** Whether the work that is waiting has piled up in a pause. */
    private boolean afterPause;

    private long demand;
    private long behindUnder;
    private @Nullable Cell abandoned;

    private float freshAt = Float.NEGATIVE_INFINITY;

    LoadMonitor(Streamer streamer) {
        this.streamer = streamer;
    }

    public @Nullable Thrash thrash() {
        return current(thrash);
    }

    public @Nullable Lag lag() {
        return current(lag);
    }

    /** What was let go until now says nothing of the play that follows. */
    public void startAfresh() {
        freshAt = (float) now();
        thrash = null;
        lag = null;
    }

    void wanted(Cell cell) {
        if (cell.isWhole()) {
            return;
        }
        demand += stepsBehind > 0 ? cell.entities() : 0;
        LoadHistory history = cell.history();
 boolean soon = now() - history.releasedAt() <= SOON && history.releasedAt() > freshAt;
 int returns = history.noteReturn(soon, revision());
 if (!soon) {
            return;
        }
        streamer.meter.wasted();
        if (returns >= RETURNS_OF_A_THRASH) {
            thrash = seen(new Thrash(cell.layer().name, cell, returns + 1));
        }
    }

    void released(Cell cell) {
        cell.history().noteRelease(now());
        if (cell.history().returns() > 0 && !(streamer.facts.isLoading() && streamer.facts.isOutOfReach(cell))) {
            cell.history().forgetReturns();
        }
        if (!cell.isWhole()) {
            abandoned = cell;
            if (cell.load() != null || cell.standing().count() > 0) {
                streamer.meter.wasted();
            }
        }
    }

    /** {@code waiting} is the nearest cell that is still to load, if the budget is what ended the step. */
    void stepped(boolean moved, @Nullable Cell waiting, boolean outOfTime) {
        afterPause = !streamer.facts.isLoading() || (afterPause && waiting != null);
        if (waiting == null || afterPause || behindUnder != revision()) {
            stepsBehind = 0;
            demand = 0;
            behindUnder = revision();
        } else if (moved && ++stepsBehind >= STEPS_OF_A_LAG) {
            boolean isNeared = waiting.distance() < waiting.history().wantedFrom() / 2
                    && !streamer.configuration.rule(waiting.layer().name).persistent();
            Cell late = isNeared
                    ? waiting
                    : abandoned != null && streamer.facts.isOutOfReach(abandoned) ? abandoned : null;
            if (late != null) {
                // As much leaves behind a source as comes ahead of it, and both come in bursts, a row of cells at once.
                lag = seen(new Lag(late.layer().name, 4 * demand / (stepsBehind - 1) + 1, outOfTime));
            }
        }
        abandoned = null;
    }

    private <T> Seen<T> seen(T symptom) {
        return new Seen<>(symptom, now(), revision());
    }

    private <T> @Nullable T current(@Nullable Seen<T> seen) {
        return seen != null && now() - seen.at() <= SOON && seen.revision() == revision() ? seen.symptom() : null;
    }

    private long revision() {
        return streamer.configuration.revision() + streamer.sources.revision;
    }

    private double now() {
        return streamer.time.getAsDouble();
    }
}
