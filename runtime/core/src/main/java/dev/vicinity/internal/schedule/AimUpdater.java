package dev.vicinity.internal.schedule;

import dev.vicinity.internal.residency.Aim;
import dev.vicinity.internal.residency.Claim;
import dev.vicinity.internal.residency.Demand;
import dev.vicinity.internal.residency.Outlook;
import dev.vicinity.internal.residency.Reach;
import java.util.ArrayList;
import java.util.List;

/** Applies the rule to the cells near each source. Its cost follows what is in reach, not the world. */
final class AimUpdater {
    private final Manifest manifest;
    private final Sources sources;
    private final Configuration configuration;
    private final LoadMonitor monitor;
    private final Cooldowns cooldowns;
    private final List<Cell> changed = new ArrayList<>();
    private int pass;

    AimUpdater(Manifest manifest, Sources sources, Configuration configuration, LoadMonitor monitor, Cooldowns cooldowns) {
        this.manifest = manifest;
        this.sources = sources;
        this.configuration = configuration;
        this.monitor = monitor;
        this.cooldowns = cooldowns;
    }

    boolean areStale() {
        return sources.haveChanged() || configuration.rulesChanged || manifest.aimsStale || cooldowns.areDue();
    }

    /** Returns whether there was anything to do. */
    boolean refresh() {
        if (!areStale()) {
            return false;
        }
        boolean onlySourcesChanged = !configuration.rulesChanged && !manifest.aimsStale;
        if (sources.haveChanged()
                || configuration.rulesChanged
                || !manifest.pyramids.stretches.equals(manifest.outlooks.latest().stretches())) {
            manifest.outlooks.add(new Outlook(
                    configuration.rules(), sources.snapshot(), sources.regions(), manifest.pyramids.stretches));
            manifest.queues.reorder();
        }
        configuration.rulesChanged = false;
        manifest.aimsStale = false;
        pass++;
        for (Layer layer : manifest.layers) {
            Demand demand = manifest.outlooks.latest().demand(layer.name);
            if (!demand.isPersistent() || !onlySourcesChanged || cooldowns.areDue()) {
                apply(demand, layer);
            }
        }
        cooldowns.tidy();
        // Not before now, since a review may take a cell out of the grid that is being searched.
        changed.forEach(manifest::review);
        changed.clear();
        return true;
    }

    private void apply(Demand demand, Layer layer) {
        for (Claim claim : demand.claims()) {
            Reach reach = claim.reach();
            double radius = layer.searchRadius(claim);
            if (radius < 0) {
                continue;
            }
            if (layer.lattice.isPlain() && reach.isSource()) {
                layer.grid.near(reach.x(), reach.z(), radius, (cell, distance) -> applyClaim(cell, claim, distance));
            } else {
                layer.grid.around(reach.x(), reach.z(), radius, cell -> applyClaim(cell, claim, claim.distanceTo(cell)));
            }
        }
        boolean holdingIsAll = demand.exclusions().isEmpty() && cooldowns.areNone();
        layer.wanted.removeIf(cell -> !(holdingIsAll && isHeldAsItWas(cell)) && !decide(cell, demand));
    }

    /** As most are, in most steps. */
    private boolean isHeldAsItWas(Cell cell) {
        ProxySlot proxy = cell.proxy;
        if (proxy != null && proxy.inReach != (proxy.heldInPass == pass)) {
            return false;
        }
        return cell.heldInPass == pass ? cell.asked == cell.aim : !cell.isResident() && proxy != null && proxy.inReach;
    }

    private void applyClaim(Cell cell, Claim claim, double distance) {
        Aim asked = claim.aim(cell, distance, cell.aim);
        if (asked != Aim.RELEASED) {
            // Storing a reference costs more than comparing it.
            if (asked != cell.asked && (cell.heldInPass != pass || cell.asked.isBelow(asked))) {
                cell.asked = asked;
            }
            if (cell.aim == Aim.RELEASED) {
                cell.wantedFrom = (float) distance;
            }
            cell.heldInPass = pass;
            cell.listAsWanted();
        }
        ProxySlot proxy = cell.proxy;
        if (proxy != null
                && proxy.countedBytes > 0
                && cell.layer.pyramid == null
                && claim.holdsProxy(distance, proxy.inReach)) {
            proxy.heldInPass = pass;
            cell.listAsWanted();
        }
    }

    /** Returns whether anything of the cell is still wanted. */
    private boolean decide(Cell cell, Demand demand) {
        Aim asked = cell.heldInPass == pass && !demand.excludes(cell) ? cell.asked : Aim.RELEASED;
        if (cell.aim == Aim.RELEASED && asked == Aim.LOADED) {
            asked = demand.aim(cell, Aim.RELEASED);
        }
        Aim aim = cooldowns.delayed(cell, asked, demand);
        if (aim != cell.aim) {
            if (cell.aim == Aim.RELEASED) {
                monitor.wanted(cell);
            } else if (aim == Aim.RELEASED) {
                monitor.released(cell);
            }
            manifest.aim(cell, aim);
            changed.add(cell);
        }
        ProxySlot proxy = cell.proxy;
        if (proxy != null && cell.layer.pyramid == null && proxy.inReach != (proxy.heldInPass == pass)) {
            proxy.inReach = !proxy.inReach;
            changed.add(cell);
        }
        cell.listedAsWanted = cell.isResident() || (proxy != null && proxy.inReach);
        return cell.listedAsWanted;
    }
}
