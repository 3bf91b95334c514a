package dev.vicinity.simulation;

import dev.vicinity.Glance;
import dev.vicinity.TestWorlds;
import dev.vicinity.info.CellInfo;
import dev.vicinity.info.CellState;
import dev.vicinity.info.LayerInfo;
import dev.vicinity.info.ProxyInfo;
import dev.vicinity.info.Stats;
import dev.vicinity.internal.stream.report.CellOccupants;
import dev.vicinity.option.CellQuery;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToLongFunction;

/** A recount of a world's groups, cells and proxies, which the world's own totals must equal. */
final class Census {
    private static final String MIXED_CELL = "a cell of rows and built roots";
    private static final String HALF_BUILT_GROUP = "a built root over rows";
    private static final String COLLIDER_AS_ROW = "a row with a collider";
    private static final String INACTIVE_ROW = "an inactive row";
    static final List<String> STATES_OF_ROWS = List.of(MIXED_CELL, HALF_BUILT_GROUP, COLLIDER_AS_ROW, INACTIVE_ROW);

    final Stats stats;
    final Map<String, CellInfo> cells = new HashMap<>();
    final Map<String, ProxyInfo> proxies = new HashMap<>();

    /** The roots that stand, and the cells that they are filed in. */
    final Map<Thing, String> standing = new HashMap<>();

    private final Map<String, Long> standingGroups = new HashMap<>();
    private final Set<String> withInactive = new HashSet<>();
    private final Run run;
    private final Expected expected;

    Census(Run run, Expected expected) {
        this.run = run;
        this.expected = expected;
        stats = run.streaming.stats();
        run.streaming.cells(new CellQuery()).forEach(cell -> cells.put(name(cell), cell));
        run.streaming.proxies().forEach(proxy -> proxies.put(name(proxy.layer(), proxy.key(), proxy.level()), proxy));
        for (Thing root : expected.where(thing -> thing.layer != null && thing.stands())) {
            Glance glance = Glance.at(root.handle);
            CellOccupants.CellName at = glance.cell();
            Check.equal(at == null ? null : at.layer(), root.layer, "the layer", root);
            String cell = name(at.layer(), at.key(), 0);
            standing.put(root, cell);
            standingGroups.merge(cell, 1L, Long::sum);
            if (!glance.isActive()) {
                withInactive.add(cell);
            }
        }
    }

    static String name(CellInfo cell) {
        return name(cell.layer(), cell.key(), 0);
    }

    boolean isWhole(CellInfo cell) {
        return cell.groups() == standingGroups.getOrDefault(name(cell), 0L);
    }

    /** Whether all its groups stand and are active. */
    boolean isLive(CellInfo cell) {
        return isWhole(cell) && !withInactive.contains(name(cell));
    }

    boolean hasProxy(CellInfo cell) {
        return proxies.containsKey(name(cell));
    }

    boolean showsOwnProxy(CellInfo cell) {
        return hasProxy(cell) && proxies.get(name(cell)).entities() > 0;
    }

    /** By its own proxy, or that of a block that it is in. */
    boolean isCovered(CellInfo cell) {
        String[] axes = cell.key().split(":", -1);
        for (int level = 0; level < StreamingPlay.MOST_LEVELS; level++) {
            String block = (Integer.parseInt(axes[0]) >> level)
                    + (axes.length == 3 ? ":" + axes[1] + ":" : ":")
                    + (Integer.parseInt(axes[axes.length - 1]) >> level);
            ProxyInfo proxy = proxies.get(name(cell.layer(), block, level));
            if (proxy != null && proxy.entities() > 0) {
                return true;
            }
        }
        return false;
    }

    void check() {
        checkLayers();
        checkStanding();
        checkScene();
        Walkers.check(run);
        Bells.check(run);
        if (run.spaceOfChests != null) {
            CapturedPlay.check(run, expected);
        }
        Check.count(stats.groups(), sum(CellInfo::groups), "groups");
        Check.count(stats.entitiesTotal(), sum(CellInfo::entities), "entitiesTotal");
        Check.count(stats.bytesStored(), sum(CellInfo::bytes), "bytesStored");
        Check.that(
                stats.bytesResident() >= sum(cell -> isWhole(cell) ? cell.bytes() : 0)
                        && stats.bytesResident()
                                <= sum(cell -> standingGroups.containsKey(name(cell)) ? cell.bytes() : 0),
                "bytesResident is that of what stands",
                stats);
        Check.count(stats.cells(), cells.size(), "cells");
        Check.count(stats.cellsResident(), sum(cell -> cell.state() == CellState.RESIDENT ? 1 : 0), "cellsResident");
        Check.count(stats.proxies(), proxies.size(), "proxies");
        for (CellInfo cell : cells.values()) {
            Check.that(cell.state() != CellState.RESIDENT || isWhole(cell), "a resident cell stands whole", cell);
        }
    }

    /** The states of rows that are to be found now, out of {@link #STATES_OF_ROWS}. */
    Set<String> statesOfRows() {
        Set<String> found = new HashSet<>();
        Map<String, Boolean> firstIsRow = new HashMap<>();
        standing.forEach((root, cell) -> {
            Glance glance = Glance.at(root.handle);
            if (firstIsRow.computeIfAbsent(cell, unused -> glance.isRow()) != glance.isRow()) {
                found.add(MIXED_CELL);
            }
            if (glance.rowsBelow() > 0) {
                found.add(HALF_BUILT_GROUP);
            }
            if (glance.isRow() && glance.has("Collider")) {
                found.add(COLLIDER_AS_ROW);
            }
            if (glance.isRow() && !glance.isActive()) {
                found.add(INACTIVE_ROW);
            }
        });
        return found;
    }

    /** A generated cell that is unchanged counts only while it is made, so such a layer's counts lie in a range. */
    private void checkLayers() {
        for (LayerInfo layer : run.streaming.layers()) {
            List<Thing> members = expected.where(thing -> layer.name().equals(thing.top().layer));
            List<Thing> sure = layer.name().equals(Wilderness.LAYER)
                    ? members.stream().filter(Thing::stands).toList()
                    : members;
            Check.that(
                    layer.entities() >= sure.size()
                            && layer.entities() <= members.size()
                            && layer.groups() >= roots(sure)
                            && layer.groups() <= roots(members),
                    "a layer counts its " + roots(members) + " groups of " + members.size() + " entities",
                    layer);
        }
    }

    private void checkStanding() {
        List<Thing> resident = expected.where(thing -> thing.isInGroup() && thing.stands());
        Check.count(stats.groupsResident(), standing.size(), "groupsResident");
        Check.count(stats.entitiesResident(), resident.size(), "entitiesResident");
        Check.count(
                stats.entitiesActive(),
                resident.stream()
                        .filter(thing -> Glance.at(thing.handle).isActive())
                        .count(),
                "entitiesActive");
        Check.count(stats.entitiesProxy(), run.entities.findAll("proxy").size(), "entitiesProxy");
    }

    /** A merged proxy may have no triangle left, and what can be culled is drawn as the camera was last turned. */
    private void checkScene() {
        List<Glance> active = run.entities.findAll("*").stream()
                .map(Glance::at)
                .filter(entity -> entity.isActive()
                        && (entity.has("Model") || entity.name().equals("proxy")))
                .toList();
        long sure = active.stream()
                .filter(entity -> entity.has("Model") && mustBeDrawn(entity))
                .count();
        int drawn = TestWorlds.drawnModels(run.world);
        Check.that(
                drawn >= sure && drawn <= active.size(),
                "the scene draws what is active",
                drawn + ", for " + sure + " to " + active.size());
    }

    /** Visibility changes only at the start of a frame, so until then a visible entity may have been put under a culled one. */
    static boolean mustBeDrawn(Glance entity) {
        return entity.isVisible()
                && !entity.has("Cullable")
                && (entity.parent() == null || mustBeDrawn(Glance.at(entity.parent())));
    }

    static boolean canBeCulled(Glance entity) {
        return entity.has("Cullable") || (entity.parent() != null && canBeCulled(Glance.at(entity.parent())));
    }

    private static long roots(List<Thing> things) {
        return things.stream().filter(thing -> thing.layer != null).count();
    }

    private static String name(String layer, String key, int level) {
        return layer + " " + key + " " + level;
    }

    private long sum(ToLongFunction<CellInfo> value) {
        return cells.values().stream().mapToLong(value).sum();
    }
}
