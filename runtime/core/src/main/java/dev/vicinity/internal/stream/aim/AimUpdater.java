package dev.vicinity.internal.stream.aim;

import dev.vicinity.internal.residency.Aim;
import dev.vicinity.internal.residency.Claim;
import dev.vicinity.internal.residency.Crossings;
import dev.vicinity.internal.residency.Demand;
import dev.vicinity.internal.residency.Outlook;
import dev.vicinity.internal.residency.Reach;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.Layer;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.internal.stream.cell.ProxySlot;
import dev.vicinity.internal.stream.config.Configuration;
import dev.vicinity.internal.stream.farfield.Pyramids;
import dev.vicinity.internal.stream.port.Phase;
import dev.vicinity.internal.stream.port.Step;
import dev.vicinity.internal.stream.source.Sources;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;

/** Applies the residency rule to the cells near each source. Cells out of reach cost nothing, and after a short move so do those
 * that no radius has passed over. */
public final class AimUpdater implements Phase<Step> {
    /** Hears of a cell just before its aim leaves, or becomes, {@link Aim#RELEASED}. */
    public interface Listener {
        void wanted(Cell cell);

        void released(Cell cell);
    }

    /** Only a whole pass takes cells off a layer's list that have stopped being wanted by other means than a move. */
    private static final int MOST_PASSES_BY_CROSSINGS = 1024;

    /** Asking one claim about a cell costs about this share of what a wanted cell does in a whole pass. */
    private static final double COST_OF_A_CLAIM = 1 / 8.0;

    /** For more cells than this, one sweep of the list of wanted cells is quicker than a search for each. */
    private static final int MOST_UNLISTED_SINGLY = 32;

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

    private final Crossings crossings = new Crossings();

    /** For each layer, the demand that its aims followed before this pass. */
    private final List<Demand> demandsBefore = new ArrayList<>();

    private int pass;

    /** Whether the last pass ran to its end, as against out of memory. */
    private boolean finished;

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
        boolean onlyMovesCount =
                onlySourcesChanged && finished && !cooldowns.areDue() && pass % MOST_PASSES_BY_CROSSINGS != 0;
        finished = false;
        demandsBefore.clear();
        for (int i = 0; onlyMovesCount && i < manifest.layers.size(); i++) {
            demandsBefore.add(manifest.outlooks.latest().demand(manifest.layers.get(i).name));
        }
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
            for (int i = 0; i < manifest.layers.size(); i++) {
                Layer layer = manifest.layers.get(i);
                Demand demand = manifest.outlooks.latest().demand(layer.name);
                if (onlyMovesCount && applyToCrossings(demandsBefore.get(i), demand, layer)) {
                    continue;
                }
                if (!demand.isPersistent() || !onlySourcesChanged || cooldowns.areDue()) {
                    apply(demand, layer);
                }
            }
            cooldowns.dropFinished();
            finished = true;
        } finally {
            // The reviews come last, since one may take a cell out of the grid that is being searched.
            endChanges();
        }
    }

    /** Decides only the cells that a radius has passed over. Returns false if it takes a whole pass, or that is cheaper. */
    private boolean applyToCrossings(Demand before, Demand demand, Layer layer) {
        if (!layer.lattice().isPlain()
                || !crossings.find(before, demand, layer.lattice(), layer.proxies() > 0, layer.wantedCount())) {
            return false;
        }
        LongList squares = crossings.squares();
        if (COST_OF_A_CLAIM * squares.size() * demand.claims().size() > layer.wantedCount()) {
            return false;
        }
        boolean sweeps = squares.size() > MOST_UNLISTED_SINGLY;
        for (int i = 0; i < squares.size(); i++) {
            Cell cell = layer.grid().get(CellKey.unpack(squares.getLong(i)));
            if (cell != null) {
                List<Claim> claims = demand.claimsNear(cell);
                for (int each = 0; each < claims.size(); each++) {
                    applyClaim(cell, claims.get(each), claims.get(each).distanceTo(cell));
                }
                decide(cell, demand);
                if (!sweeps) {
                    layer.unlist(cell);
                }
            }
        }
        if (sweeps) {
            layer.decideWanted(cell -> true);
        }
        return true;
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
        // The cell would refuse by itself, but only after the listener had been told that it is wanted.
        Aim aim = cell.refuses(asked) || isCut.test(cell) ? Aim.RELEASED : cooldowns.delayed(cell, asked, demand);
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
