package dev.vicinity.internal.stream.move;

import dev.vicinity.info.CellEvent;
import dev.vicinity.internal.entity.Relief;
import dev.vicinity.internal.entity.Rows;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.GroundArea;
import dev.vicinity.internal.space.Placement;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.Group;
import dev.vicinity.internal.stream.cell.Layer;
import dev.vicinity.internal.stream.cell.Ledger;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.internal.stream.cell.ProxySlot;
import dev.vicinity.internal.stream.cell.WideGroups;
import dev.vicinity.record.Transform;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;

/** Has the content that is measured from the ground, and its proxies, follow a change of stamps. It touches only what is near that. */
final class Resettling {
    /** More groups than this are read again and not moved, since a group that is moved has to be built. */
    private static final int MOST_MOVED = 2000;

    private final World world;
    private final Manifest manifest;
    private final Ledger ledger;
    private final Releaser releaser;

    Resettling(World world, Manifest manifest, Ledger ledger, Releaser releaser) {
        this.world = world;
        this.manifest = manifest;
        this.ledger = ledger;
        this.releaser = releaser;
    }

    /** This runs none of the game's code. */
    void outdateProxies(GroundArea area) {
        for (Layer layer : manifest.withLevels()) {
            cellsNear(layer, area).stream()
                    .map(Cell::proxy)
                    .filter(Objects::nonNull)
                    .forEach(ProxySlot::rebuild);
            if (layer.derivation() != null) {
                for (CellKey key : layer.grid().packedSquares(isNear(layer, area))) {
                    Optional.ofNullable(layer.grid().get(key)).map(Cell::proxy).ifPresent(ProxySlot::rebuild);
                }
            }
        }
    }

    /** What stands was measured from the earlier relief. */
    void moveGroups(Relief earlier, GroundArea area) {
        Predicate<Transform> differs = at -> area.meets(at.x(), at.z(), at.x(), at.z()) && hasOtherHeight(earlier, at);
        List<Group> due = new ArrayList<>();
        for (Layer layer : manifest.layers(null)) {
            for (Cell cell : cellsNear(layer, area)) {
                cell.cancelLoad();
                ledger.rows.buildRoots(
                        cell, (rows, group) -> rows.anyGroundedIn(group) && anyRow(rows, group, differs));
                cell.standing().built().stream()
                        .filter(group -> group.isGrounded() && group.exists())
                        .filter(group -> group.root.anyInTree(entity -> differs.test(entity.worldTransform())))
                        .forEach(due::add);
            }
        }
        // Other processes would take a move for a change.
        boolean moves = due.size() <= MOST_MOVED && manifest.isAlone();
        for (Group group : due) {
            if (group.exists()) {
                ledger.collect(group);
            }
            if (group.exists() && !(moves && group.followGround(world))) {
                boolean unused = releaser.evict(group);
            }
        }
    }

    private boolean hasOtherHeight(Relief earlier, Transform at) {
        try {
            return Double.compare(earlier.heightAt(at.x(), at.z()), world.relief.heightAt(at.x(), at.z())) != 0;
        } catch (RuntimeException reportedForItsTile) {
            return false;
        }
    }

    private static boolean anyRow(Rows rows, int group, Predicate<Transform> test) {
        List<Placement> above = new ArrayList<>();
        for (int row = rows.columns.firstRow(group); row < rows.columns.firstRow(group + 1); row++) {
            above.subList(rows.columns.depth(row), above.size()).clear();
            Transform local = rows.transform(row);
            Placement place = above.isEmpty()
                    ? Placement.of(local)
                    : above.get(above.size() - 1).child(local);
            if (rows.isGrounded(row) && test.test(place.transform())) {
                return true;
            }
            above.add(place);
        }
        return false;
    }

    private static List<Cell> cellsNear(Layer layer, GroundArea area) {
        Predicate<CellKey> isNear = isNear(layer, area);
        return layer.grid().unpacked().stream()
                .filter(cell -> isNear.test(cell.key()))
                .sorted(Comparator.comparing(Cell::key))
                .toList();
    }

    /** A group's descendants may stand well outside its cell. */
    private static Predicate<CellKey> isNear(Layer layer, GroundArea area) {
        Layer content = layer.proxyLevel == 0 ? layer : layer.levels().get(0);
        WideGroups.Wide widest = content.wide.widest();
        double reach = widest == null ? WideGroups.CELLS * content.lattice().size() : widest.reach();
        return key -> {
            CellEvent.Square square = layer.lattice().bounds(key, reach);
            return area.meets(square.minX(), square.minZ(), square.maxX(), square.maxZ());
        };
    }
}
