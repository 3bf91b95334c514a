package dev.vicinity.internal.stream.edit;

import dev.vicinity.info.StopReason;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.Rows;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.store.Archive;
import dev.vicinity.internal.stream.cell.Group;
import dev.vicinity.internal.stream.cell.Layer;
import dev.vicinity.internal.stream.cell.Ledger;
import dev.vicinity.internal.stream.cell.LiveProxy;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.internal.stream.farfield.ProxyLoader;
import dev.vicinity.internal.stream.move.Membership;
import dev.vicinity.internal.stream.move.Riders;
import dev.vicinity.internal.stream.move.TreeRemover;
import dev.vicinity.internal.stream.procgen.GeneratorSeeds;
import dev.vicinity.internal.stream.procgen.Generators;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The ways in which content leaves the store. */
public final class ContentRemover {
    private static final int MOST_ROUNDS_OF_EMPTYING = 16;

    private final World world;
    private final Archive archive;
    private final Manifest manifest;
    private final Ledger ledger;
    private final TreeRemover treeRemover;
    private final GeneratorSeeds seeds;
    private final Membership membership;
    private final ProxyLoader proxyLoader;
    private final GroupFinder finder;
    private final Generators generators;

    public ContentRemover(
            World world,
            Archive archive,
            Manifest manifest,
            Ledger ledger,
            TreeRemover treeRemover,
            GeneratorSeeds seeds,
            Membership membership,
            ProxyLoader proxyLoader,
            GroupFinder finder,
            Generators generators) {
        this.world = world;
        this.archive = archive;
        this.manifest = manifest;
        this.ledger = ledger;
        this.treeRemover = treeRemover;
        this.seeds = seeds;
        this.membership = membership;
        this.proxyLoader = proxyLoader;
        this.finder = finder;
        this.generators = generators;
    }

    /** Returns how many of the entities were the roots of standing groups. */
    public int detach(List<LiveEntity> roots) {
        int detached = 0;
        for (LiveEntity root : roots) {
            Group group = Group.rootedAt(root);
            if (group != null && !group.isDormant()) {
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
                treeRemover.remove(entity, StopReason.DESTROYED, Riders::isRider);
            }
            return isRoot;
        }
        GroupFinder.Found found = finder.byRoot(rootId);
        if (found != null) {
            ledger.logs.dropStored(found.cell(), found.group());
            Arrays.stream(found.group().entry().ids()).forEach(world.absences::destroyed);
        }
        return found != null;
    }

    /** Clears one layer, or all for null. Stop hooks run afterwards, so what they add is kept. */
    public void clear(@Nullable String name) {
        generators.remove(name);
        clear(name, StopReason.DESTROYED);
    }

    /** Empties one layer as another process has, and keeps its generator. */
    public void emptyLayer(String name) {
        clear(name, StopReason.DESTROYED);
    }

    /** Leaves the store empty, whatever stop hooks add meanwhile. */
    public void empty() {
        empty(entity -> false);
    }

    /**
     * Empties the store, and removes the entities outside groups that pass a test. If hooks keep making more, the last
     * round runs no hooks.
     */
    public void empty(Predicate<LiveEntity> mustRemove) {
        for (int round = 1;
                round == 1 || !isEmpty() || !topsToRemove(mustRemove).isEmpty();
                round++) {
            StopReason reason = round < MOST_ROUNDS_OF_EMPTYING ? StopReason.RELEASED : null;
            topsToRemove(mustRemove).forEach(top -> treeRemover.remove(top, reason, mustRemove.negate()));
            clear(null, reason);
        }
    }

    private boolean isEmpty() {
        return manifest.layers.stream().allMatch(layer -> layer.groups() + layer.proxies() == 0);
    }

    private List<LiveEntity> topsToRemove(Predicate<LiveEntity> mustRemove) {
        Predicate<@Nullable LiveEntity> goesUngrouped =
                entity -> entity != null && entity.owner == null && mustRemove.test(entity);
        return world.stream()
                .filter(entity -> goesUngrouped.test(entity) && !goesUngrouped.test(entity.parent()))
                .sorted(Comparator.comparingLong(entity -> entity.id))
                .toList();
    }

    private void clear(@Nullable String name, @Nullable StopReason reason) {
        seeds.forgetAwaited(name);
        List<LiveEntity> roots = new ArrayList<>();
        List<LiveProxy> proxies = new ArrayList<>();
        List<Rows> rows = new ArrayList<>();
        for (Layer layer : manifest.layers(name)) {
            if (reason == StopReason.DESTROYED && manifest.authority().outlastsClear(layer.name)) {
                continue;
            }
            rows.addAll(ledger.rows.takeAll(layer, roots::add));
            for (Group group : ledger.takeAll(layer)) {
                Membership.dismiss(group.root);
                roots.add(group.root);
            }
            proxies.addAll(proxyLoader.takeShown(layer.levels()));
            manifest.reset(layer, archive.newShelf(), layer.lattice());
            layer.setDerivation(null);
        }
        if (name == null) {
            manifest.deriveNewLayers(null);
        }
        world.absences.someDestroyed();
        proxies.forEach(
                liveProxy -> proxyLoader.remove(liveProxy, Objects.requireNonNullElse(reason, StopReason.RELEASED)));
        // A stop hook may ask for a row, whose root then joins the list.
        for (int i = 0; i < roots.size(); i++) {
            treeRemover.remove(roots.get(i), reason, Riders::isRider);
        }
        rows.forEach(reason == StopReason.DESTROYED ? world.rows::destroyAll : world.rows::releaseAll);
    }
}
