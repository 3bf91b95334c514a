package dev.vicinity.internal.stream.aim;

import dev.vicinity.internal.residency.Aim;
import dev.vicinity.internal.residency.Claim;
import dev.vicinity.internal.residency.Demand;
import dev.vicinity.internal.residency.Outlook;
import dev.vicinity.internal.residency.Reach;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.Layer;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.internal.stream.cell.ProxySlot;
import dev.vicinity.internal.stream.config.Configuration;
import dev.vicinity.internal.stream.farfield.Pyramids;
import dev.vicinity.internal.stream.port.Phase;
import dev.vicinity.internal.stream.port.Step;
import dev.vicinity.internal.stream.source.Sources;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Predicate;

/** Applies the residency rule to the cells near each source. Cells out of reach cost nothing. */
public final class AimUpdater implements Phase<Step> {
    /** Hears of a cell just before its aim leaves, or becomes, {@link Aim#RELEASED}. */
    public interface Listener {
        void wanted(Cell cell);

        void released(Cell cell);
    }

    private final Manifest manifest;
    private final Sources sources;
    private final Configuration configuration;
    private final Listener listener;
    private final Cooldowns cooldowns;
    private final Pyramids pyramids;

    /** The cells that the memory limit keeps out, whatever the rule asks. */
    private final Predicate<Cell> isCut;

    /** The cells whose review waits for the end of the pass. Some are left over if a review ran out of memory. */
    private final Deque<Cell> changed = new ArrayDeque<>();

    private int pass;

    public AimUpdater(
            Manifest manifest,
            Sources sources,
            Configuration configuration,
            Listener listener,
            Cooldowns cooldowns,
            Pyramids pyramids,
            Predicate<Cell> isCut) {
        this.isCut = isCut;
        this.manifest = manifest;
        this.sources = sources;
        this.configuration = configuration;
        this.listener = listener;
        this.cooldowns = cooldowns;
        this.pyramids = pyramids;
    }

    @Override
    public boolean hasWork() {
        return sources.haveChanged()
                || configuration.haveRulesChanged()
                || manifest.areAimsStale()
                || cooldowns.areDue()
                || !changed.isEmpty();
    }

    @Override
    public void run(Step step) {
        if (!hasWork()) {
            return;
        }
        step.noteAimsChanged();
        boolean onlySourcesChanged = !configuration.haveRulesChanged() && !manifest.areAimsStale();
        if (sources.haveChanged()
                || configuration.haveRulesChanged()
                || !pyramids.stretches().equals(manifest.outlooks.latest().stretches())) {
            manifest.outlooks.add(
                    new Outlook(configuration.rules(), sources.snapshot(), sources.regions(), pyramids.stretches()));
            manifest.queues.reorder();
        }
        configuration.noteRulesApplied();
        manifest.setAimsStale(false);
        pass++;
        try {
            for (Layer layer : manifest.layers) {
                Demand demand = manifest.outlooks.latest().demand(layer.name);
                if (!demand.isPersistent() || !onlySourcesChanged || cooldowns.areDue()) {
                    apply(demand, layer);
                }
            }
            cooldowns.dropFinished();
        } finally {
            // The reviews come last, since one may take a cell out of the grid that is being searched.
            endChanges();
        }
    }

    private void apply(Demand demand, Layer layer) {
        for (Claim claim : demand.claims()) {
            Reach reach = claim.reach();
            double radius = layer.searchRadius(claim);
            if (radius < 0) {
                continue;
            }
            if (layer.lattice().isPlain() && reach.isSource()) {
                layer.grid().near(reach.x(), reach.z(), radius, (cell, distance) -> applyClaim(cell, claim, distance));
            } else {
                layer.grid()
                        .around(reach.x(), reach.z(), radius, cell -> applyClaim(cell, claim, claim.distanceTo(cell)));
            }
        }
        boolean onlyClaimsCount = demand.exclusions().isEmpty() && cooldowns.isEmpty();
        layer.decideWanted(cell -> {
            if (onlyClaimsCount && isUnchanged(cell)) {
                return false;
            }
            decide(cell, demand);
            return true;
        });
    }

    /** Whether the claims ask for what a cell has already, as they do for most cells in most steps. */
    private boolean isUnchanged(Cell cell) {
        ProxySlot proxy = cell.proxy();
        return (proxy == null || proxy.isInReach() == proxy.isAskedIn(pass))
                && cell.askedIn(pass) == cell.aim()
                && (cell.isWanted() || (proxy != null && proxy.isInReach()));
    }

    private void applyClaim(Cell cell, Claim claim, double distance) {
        Aim asked = claim.aim(cell, distance, cell.aim());
        if (asked != Aim.RELEASED) {
            cell.ask(asked, distance, pass);
        }
        ProxySlot proxy = cell.proxy();
        if (proxy != null
                && proxy.exists()
                && cell.layer().pyramid() == null
                && claim.holdsProxy(distance, proxy.isInReach())) {
            proxy.ask(pass);
        }
    }

    private void decide(Cell cell, Demand demand) {
        Aim asked = cell.askedIn(pass) == Aim.RELEASED || demand.excludes(cell) ? Aim.RELEASED : cell.askedIn(pass);
        if (cell.aim() == Aim.RELEASED && asked == Aim.LOADED) {
            asked = demand.aim(cell, Aim.RELEASED);
        }
        Aim aim = isCut.test(cell) ? Aim.RELEASED : cooldowns.delayed(cell, asked, demand);
        if (aim != cell.aim()) {
            if (cell.aim() == Aim.RELEASED) {
                listener.wanted(cell);
            } else if (aim == Aim.RELEASED) {
                listener.released(cell);
            }
            beginChange(cell);
            cell.setAim(aim);
        }
        ProxySlot proxy = cell.proxy();
        if (proxy != null && cell.layer().pyramid() == null && proxy.isInReach() != proxy.isAskedIn(pass)) {
            beginChange(cell);
            proxy.setInReach(proxy.isAskedIn(pass));
        }
    }

    private void beginChange(Cell cell) {
        changed.add(cell);
        cell.beginChange();
    }

    private void endChanges() {
        while (!changed.isEmpty()) {
            Cell cell = changed.getFirst();
            try {
                cell.endChange();
            } catch (OutOfMemoryError e) {
                // The cell stays in the list, for the next step to review.
                cell.beginChange();
                throw e;
            }
            changed.removeFirst();
        }
    }
}
