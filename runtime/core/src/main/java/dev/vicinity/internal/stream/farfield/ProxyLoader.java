package dev.vicinity.internal.stream.farfield;

import dev.vicinity.info.StopReason;
import dev.vicinity.internal.art.MemoryShortage;
import dev.vicinity.internal.entity.Hooks;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.store.Archive;
import dev.vicinity.internal.store.StoreException;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.CellTask;
import dev.vicinity.internal.stream.cell.Layer;
import dev.vicinity.internal.stream.cell.LiveProxy;
import dev.vicinity.internal.stream.cell.ProxySlot;
import dev.vicinity.internal.stream.port.Budget;
import dev.vicinity.internal.stream.port.Phase;
import dev.vicinity.internal.stream.port.ReadFault;
import dev.vicinity.internal.stream.port.Step;
import dev.vicinity.internal.stream.work.CellWorker;
import dev.vicinity.internal.stream.work.FaultReporter;
import dev.vicinity.internal.stream.work.Outcome;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Shows and hides proxies. */
public final class ProxyLoader implements Phase<Step>, CellWorker {
    private final World world;
    private final FaultReporter faults;
    private final ProxyReader proxyReader;
    private final Deque<LiveProxy> damaged = new ArrayDeque<>();
    private final Deque<Cell> repaired = new ArrayDeque<>();

    public ProxyLoader(World world, FaultReporter faults, ProxyReader proxyReader) {
        this.world = world;
        this.faults = faults;
        this.proxyReader = proxyReader;
    }

    @Override
    public long prefetch(Cell cell) {
        proxyReader.request(cell).result.rank(cell.priority(), cell.distance());
        return cell.proxyRecords();
    }

    @Override
    public Outcome advance(Cell cell, Budget budget) {
        ProxySlot proxy = cell.proxySlot();
        if (cell.standing().count() == 0 && budget.isHeapFull()) {
            faults.proxyFailed(cell, MemoryShortage.CAUSE);
            return Outcome.ADVANCED;
        }
        if (!proxyReader.isRead(cell, budget)) {
            return Outcome.NOT_READY;
        }
        ProxyRead reading = proxyReader.request(cell);
        LiveProxy built;
        try {
            built = Archive.await(reading.result).orElseThrow();
        } catch (StoreException e) {
            faults.proxyFailed(cell, StoreException.explain(e));
            return Outcome.ADVANCED;
        }
        reading.recordMerged();
        // A cell that changes in every frame would never be covered if each late derivation were thrown away.
        if (built.version != proxy.version() && (budget.waits() || cell.derivation() == null)) {
            proxy.dropRead();
        } else if (cell.standing().count() == 0 && !budget.canGrow()) {
            // A cell with standing groups is not checked, since its proxy lets them go and so frees more than it takes.
            faults.proxyFailed(cell, MemoryShortage.CAUSE);
        } else if (budget.fits(built.members.size())) {
            budget.spend(built.members.size());
            proxy.setRead(null);
            if (cell.hasAuthoredProxy()) {
                cell.history().noteProxyArt(reading.lease().weights());
            }
            try {
                show(cell, built);
            } finally {
                reading.cancel();
            }
        } else {
            return Outcome.NO_ROOM;
        }
        return Outcome.ADVANCED;
    }

    /** Whether a cell's proxy could be shown in this step, or has failed. This starts its read. */
    public boolean canShow(Cell cell, Budget budget) {
        return ReadFault.isWaiting(cell.proxySlot().fault()) || proxyReader.isRead(cell, budget);
    }

    public void hide(Cell cell) {
        LiveProxy shown = cell.proxy() == null ? null : cell.proxy().takeShown();
        cell.review();
        if (shown != null) {
            remove(shown, StopReason.RELEASED);
        }
    }

    /** Takes the shown proxies of layers that are about to be reset, for the caller to {@link #remove}. */
    public List<LiveProxy> takeShown(List<Layer> layers) {
        return layers.stream()
                .flatMap(layer -> layer.grid().unpacked().stream())
                .map(Cell::proxy)
                .filter(Objects::nonNull)
                .map(ProxySlot::takeShown)
                .filter(Objects::nonNull)
                .toList();
    }

    /** Removes a proxy's members wherever they are. Entities that the game attached to them stay. */
    public void remove(LiveProxy liveProxy, StopReason reason) {
        boolean anyStopped = true;
        for (int round = 0; anyStopped && round < Hooks.MOST_ROUNDS_OF_STOPPING; round++) {
            anyStopped = false;
            for (LiveEntity member : liveProxy.members) {
                anyStopped |= isTop(member)
                        && !world.hooks
                                .stop(member, entity -> entity.owner == liveProxy, reason)
                                .isEmpty();
            }
        }
        for (LiveEntity member : liveProxy.members) {
            if (!member.isGone() && member.firstChild() != null) {
                member.children().stream()
                        .filter(child -> child.owner != liveProxy)
                        .forEach(child -> world.relink(child, above(member)));
            }
        }
        for (LiveEntity member : liveProxy.members) {
            if (isTop(member)) {
                world.withdraw(member);
            }
        }
    }

    public void damage(LiveProxy liveProxy, int destroyed) {
        if (liveProxy.damage(destroyed)) {
            damaged.add(liveProxy);
        }
    }

    @Override
    public void run(Step step) {
        proxyReader.setStepWaits(step.waits());
        removeDamaged();
    }

    @Override
    public boolean hasWork() {
        return anyDamaged();
    }

    public boolean anyDamaged() {
        return !damaged.isEmpty();
    }

    /** Hides the proxies that the game has damaged, and builds each anew so that it can be shown without a read. */
    public void removeDamaged() {
        while (!damaged.isEmpty()) {
            LiveProxy broken = damaged.remove();
            Cell cell = broken.cell;
            ProxySlot proxy = cell.proxySlot();
            if (proxy.shown() == broken) {
                if (proxy.read() == null) {
                    LiveProxy again = new LiveProxy(cell, broken.version, broken.records, broken.members.get(0).id);
                    proxy.setRead(proxyReader.completed(again));
                }
                repaired.add(cell);
                hide(cell);
            }
        }
    }

    /** Shows again, ahead of all other work, the proxies that were hidden for damage. */
    public void showRepaired(Budget budget) {
        while (!repaired.isEmpty()) {
            Cell cell = repaired.remove();
            Outcome outcome = Outcome.ADVANCED;
            while (outcome == Outcome.ADVANCED
                    && !cell.isGone()
                    && cell.task() != CellTask.SORT_GROUPS
                    && cell.lacksProxy()
                    && cell.proxySlot().fault() == null
                    && budget.isOpen()) {
                outcome = advance(cell, budget);
            }
        }
    }

    private void show(Cell cell, LiveProxy built) {
        ProxySlot proxy = cell.proxySlot();
        LiveProxy replaced = proxy.takeShown();
        if (replaced != null) {
            remove(replaced, StopReason.RELEASED);
        }
        if (!cell.isGone() && cell.wantsProxy() && stand(cell, built)) {
            proxy.show(built);
        } else {
            cell.review();
        }
        if (proxy.shown() == built) {
            built.roots.forEach(world.hooks::start);
        }
    }

    /** Makes all of a proxy stand, or none of it if memory runs out. */
    private boolean stand(Cell cell, LiveProxy built) {
        int stood = 0;
        try {
            for (; stood < built.roots.size(); stood++) {
                world.stand(built.roots.get(stood), false);
            }
            return true;
        } catch (OutOfMemoryError e) {
            built.roots.subList(0, stood).forEach(world::withdraw);
            faults.proxyFailed(cell, FaultReporter.NO_MEMORY_TO_STAND);
            return false;
        }
    }

    private static boolean isTop(LiveEntity member) {
        LiveEntity parent = member.parent();
        return !member.isGone() && (parent == null || parent.owner != member.owner);
    }

    /** The nearest ancestor that is no part of a proxy. */
    private static @Nullable LiveEntity above(LiveEntity member) {
        LiveEntity above = member.parent();
        while (above != null && above.owner instanceof LiveProxy) {
            above = above.parent();
        }
        return above;
    }
}
