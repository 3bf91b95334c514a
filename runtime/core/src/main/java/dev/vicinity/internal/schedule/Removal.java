package dev.vicinity.internal.schedule;

import dev.vicinity.info.StopReason;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The ways in which content leaves the store. */
public final class Removal {
    private static final int MOST_ROUNDS_OF_EMPTYING = 16;

    private final Parts parts;
    private final World world;
    private final Membership membership;
    private final StandIns standIns;
    private final Finder finder;
    private final Generation generation;

    Removal(Parts parts, Membership membership, StandIns standIns, Finder finder, Generation generation) {
        this.generation = generation;
        this.parts = parts;
        this.world = parts.world();
        this.membership = membership;
        this.standIns = standIns;
        this.finder = finder;
    }

    /** Returns how many of the entities were the roots of standing groups. */
    public int detach(List<LiveEntity> roots) {
        int detached = 0;
        for (LiveEntity root : roots) {
            Group group = Group.rootedAt(root);
            if (group != null && !group.dormant) {
                membership.dissolve(group);
                detached++;
            }
        }
        return detached;
    }

    /** Returns whether there was such a group. */
    public boolean remove(long rootId) {
        LiveEntity entity = world.get(rootId);
        if (entity != null) {
            boolean isRoot = Group.rootedAt(entity) != null;
            if (isRoot) {
                world.destroy(entity);
            }
            return isRoot;
        }
        Finder.Found found = finder.byRoot(rootId);
        if (found != null) {
            parts.ledger().dropStored(found.cell(), found.group());
            Arrays.stream(found.group().entry().ids()).forEach(world.absences::destroyed);
        }
        return found != null;
    }

    /** Clears one layer, or all for null. The books are closed first, so what stop hooks add is kept. */
    public void clear(@Nullable String name) {
        generation.remove(name);
        clear(name, StopReason.DESTROYED);
    }

    /** Leaves the store empty, whatever stop hooks add meanwhile. */
    void empty() {
        List<Layer> layers = parts.manifest().layers;
        int rounds = 0;
        do {
            if (++rounds > MOST_ROUNDS_OF_EMPTYING) {
                throw new IllegalStateException("stop hooks keep adding to the store");
            }
            clear(null, StopReason.RELEASED);
        } while (layers.stream().anyMatch(layer -> layer.tally.groups + layer.proxies > 0));
    }

    private void clear(@Nullable String name, StopReason reason) {
        Manifest manifest = parts.manifest();
        List<LiveEntity> roots = new ArrayList<>();
        List<StandIn> proxies = new ArrayList<>();
        for (Layer layer : manifest.layers(name)) {
            for (Group group : parts.ledger().existing(layer)) {
                parts.ledger().unlist(group);
                Membership.assign(group.root, null);
                roots.add(group.root);
            }
            proxies.addAll(standIns.disown(layer.levels()));
            manifest.reset(layer, parts.archive().newShelf(), layer.lattice);
            layer.derivation = null;
        }
        if (name == null) {
            manifest.derivationOfNewLayers = null;
        }
        world.absences.someDestroyed();
        proxies.forEach(standIn -> standIns.takeDown(standIn, reason));
        roots.forEach(root -> world.destroy(root, reason));
    }
}
