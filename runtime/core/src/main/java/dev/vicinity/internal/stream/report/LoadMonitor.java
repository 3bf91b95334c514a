package dev.vicinity.internal.stream.report;

import dev.vicinity.internal.residency.Aim;
import dev.vicinity.internal.residency.Claim;
import dev.vicinity.internal.residency.Claims;
import dev.vicinity.internal.residency.Place;
import dev.vicinity.internal.residency.Rulebook;
import dev.vicinity.internal.stream.aim.AimUpdater;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.LoadHistory;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.internal.stream.config.Configuration;
import dev.vicinity.internal.stream.move.CellWork;
import dev.vicinity.internal.stream.port.Phase;
import dev.vicinity.internal.stream.port.Step;
import dev.vicinity.internal.stream.source.LiveSource;
import dev.vicinity.internal.stream.source.Sources;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;

/** Watches the steps for thrashing and lag, which only show over time. A change of settings clears what was found. */
public final class LoadMonitor implements Phase<Step>, AimUpdater.Listener {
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

    /** A cell that is wanted again within this many seconds was released for nothing. A finding lasts as long. */
    private static final double SOON = 10;

    private static final int RETURNS_OF_A_THRASH = 3;

    /** Fewer steps than this may be a teleport. */
    private static final int STEPS_OF_A_LAG = 5;

    private final Manifest manifest;
    private final Sources sources;
    private final Configuration configuration;
    private final CellWork work;
    private final StepMeter meter;
    private final DoubleSupplier time;
    private @Nullable Seen<Thrash> thrash;
    private @Nullable Seen<Lag> lag;

    /** Since the budget last sufficed: the steps in which a source moved, and the entities that came into range. */
    private int stepsBehind;

    /** Whether the work that is waiting has piled up in a pause. */
    private boolean afterPause;

    private long demand;
    private long lagRevision;
    private @Nullable Cell abandoned;

    private float clearedAt = Float.NEGATIVE_INFINITY;

    public LoadMonitor(
            Manifest manifest,
            Sources sources,
            Configuration configuration,
            CellWork work,
            StepMeter meter,
            DoubleSupplier time) {
        this.manifest = manifest;
        this.sources = sources;
        this.configuration = configuration;
        this.work = work;
        this.meter = meter;
        this.time = time;
    }

    public @Nullable Thrash thrash() {
        return current(thrash);
    }

    public @Nullable Lag lag() {
        return current(lag);
    }

    /** Forgets the releases so far, which say nothing of the play that follows. */
    public void startAfresh() {
        clearedAt = (float) now();
        thrash = null;
        lag = null;
    }

    @Override
    public void wanted(Cell cell) {
        if (cell.isWhole()) {
            return;
        }
        demand += stepsBehind > 0 ? cell.entities() : 0;
        LoadHistory history = cell.history();
        boolean soon = now() - history.releasedAt() <= SOON && history.releasedAt() > clearedAt;
        int returns = history.noteReturn(soon, revision());
        if (!soon) {
            return;
        }
        meter.wasted();
        if (returns >= RETURNS_OF_A_THRASH) {
            thrash = seen(new Thrash(cell.layer().name, cell, returns + 1));
        }
    }

    @Override
    public void released(Cell cell) {
        cell.history().noteRelease(now());
        if (cell.history().returns() > 0 && !(manifest.queues.isLoading() && isOutOfReach(cell))) {
            cell.history().forgetReturns();
        }
        if (!cell.isWhole()) {
            abandoned = cell;
            if (cell.load() != null || cell.standing().count() > 0) {
                meter.wasted();
            }
        }
    }

    @Override
    public void run(Step step) {
        Cell waiting = work.leftWaiting();
        afterPause = !manifest.queues.isLoading() || (afterPause && waiting != null);
        if (waiting == null || afterPause || lagRevision != revision()) {
            stepsBehind = 0;
            demand = 0;
            lagRevision = revision();
        } else if (step.aimsChanged() && ++stepsBehind >= STEPS_OF_A_LAG) {
            boolean isNeared = waiting.distance() < waiting.history().wantedFrom() / 2
                    && !configuration.rule(waiting.layer().name).persistent();
            Cell late = isNeared ? waiting : abandoned != null && isOutOfReach(abandoned) ? abandoned : null;
            if (late != null) {
                // As much leaves behind a source as comes ahead of it, and both come in bursts, a row of cells at once.
                boolean outOfTime = !step.budget.isSpent() && !work.loadsRanOutOfRoom();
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

    /** Whether distance alone keeps a cell out, as against a camera's turning, a zoom, a minimum radius or an exclusion. */
    private boolean isOutOfReach(Cell cell) {
        Rulebook rules = configuration.rules();
        List<Claim> claims = new ArrayList<>();
        for (LiveSource source : sources.all()) {
            if (source.isEnabled()
                    && !source.traits().excludes()
                    && source.traits().bearsOn(cell.layer().name)) {
                Claim own = Claims.own(source.snapshot(), rules.layer(cell.layer().name), Aim.ACTIVE, rules.world());
                Claims.addRepeats(own, manifest.torus(), claims);
            }
        }
        return claims.stream().noneMatch(claim -> claim.reach().content().holds(claim.distanceTo(cell), true));
    }

    private long revision() {
        return configuration.revision() + sources.revision();
    }

    private double now() {
        return time.getAsDouble();
    }
}
