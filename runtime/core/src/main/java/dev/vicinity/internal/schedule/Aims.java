package dev.vicinity.internal.schedule;

import dev.vicinity.internal.residency.Outlook;
import dev.vicinity.internal.residency.Reach;
import java.util.ArrayList;
import java.util.List;

/** Applies rules 2 and 4 to the cells near each source. Its cost follows what is in reach, not the world. */
final class Aims {
    private final Manifest manifest;
    private final Sources sources;
    private final Configuration configuration;
    private final List<Cell> turned = new ArrayList<>();
    private final Symptoms symptoms;
    private int pass;

    Aims(Manifest manifest, Sources sources, Configuration configuration, Symptoms symptoms) {
        this.symptoms = symptoms;
        this.manifest = manifest;
        this.sources = sources;
        this.configuration = configuration;
    }

    boolean areStale() {
        return sources.haveChanged() || configuration.rulesChanged || manifest.aimsStale;
    }

    /** Returns whether there was anything to do. */
    boolean refresh() {
        if (!areStale()) {
            return false;
        }
        if (sources.haveChanged() || configuration.rulesChanged) {
            manifest.trail.add(new Outlook(
                    configuration.world(), configuration.layerRules(), sources.snapshot(), sources.regions()));
            manifest.agenda.reorder();
        }
        configuration.rulesChanged = false;
        manifest.aimsStale = false;
        pass++;
        for (Layer layer : manifest.layers) {
            for (Reach reach : manifest.trail.latest().reaches(layer.name)) {
                double radius = reach.extent(layer.proxies > 0);
                layer.grid.around(reach.x(), reach.z(), radius, cell -> hold(cell, reach));
            }
            layer.wanted.removeIf(this::letGoUnlessHeld);
        }
        // Not before now, since a review may take a cell out of the grid that is being searched.
        turned.forEach(manifest::review);
        turned.clear();
        return true;
    }

    private void hold(Cell cell, Reach reach) {
        double distance = reach.distanceTo(cell.key, cell.size);
        if (reach.content().holds(distance, cell.resident)) {
            cell.heldInPass = pass;
            if (!cell.resident) {
                symptoms.wanted(cell, distance);
                manifest.aim(cell, true);
                turned.add(cell);
            }
        }
        ProxySlot proxy = cell.proxy;
        if (proxy != null && proxy.countedBytes > 0 && reach.far().holds(distance, proxy.inReach)) {
            proxy.heldInPass = pass;
            if (!proxy.inReach) {
                proxy.inReach = true;
                turned.add(cell);
            }
        }
    }

    /** Returns whether nothing of the cell is wanted any more. */
    private boolean letGoUnlessHeld(Cell cell) {
        if (cell.resident && cell.heldInPass != pass) {
            symptoms.letGo(cell);
            manifest.aim(cell, false);
            turned.add(cell);
        }
        ProxySlot proxy = cell.proxy;
        if (proxy != null && proxy.inReach && proxy.heldInPass != pass) {
            proxy.inReach = false;
            turned.add(cell);
        }
        cell.listedAsWanted = cell.resident || (proxy != null && proxy.inReach);
        return !cell.listedAsWanted;
    }
}
