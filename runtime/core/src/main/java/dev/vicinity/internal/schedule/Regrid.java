package dev.vicinity.internal.schedule;

import dev.vicinity.info.StopReason;
import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.store.Address;
import dev.vicinity.internal.store.StoredGroup;
import dev.vicinity.option.Store;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Transform;
import dev.vicinity.record.Values;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Changes the cell size. Groups are copied to new shelves first, so that a failure leaves all as it was. */
final class Regrid {
    /** What has been copied into one new cell. */
    private record Filled(Tally tally, Set<Store> stores) {}

    /** One layer's new shelf and what is on it. */
    private record Copy(Layer layer, int shelf, Map<CellKey, Filled> cells) {}

    private final Parts parts;
    private final Manifest manifest;
    private final StandIns standIns;

    Regrid(Parts parts, StandIns standIns) {
        this.parts = parts;
        this.manifest = parts.manifest();
        this.standIns = standIns;
    }

    void to(double cellSize) {
        if (manifest.worldIsOpen) {
            throw new InputException("cannot change while a world file is open, whose cells are "
                            + Values.describe(manifest.cellSize) + " across")
                    .in("cellSize");
        }
        List<Copy> copies = new ArrayList<>();
        try {
            manifest.layers.forEach(layer -> check(layer, cellSize));
            for (Layer layer : manifest.layers) {
                Copy copy = new Copy(layer, parts.archive().newShelf(), new HashMap<>());
                copies.add(copy);
                layer.grid.all().forEach(cell -> copyStored(cell, copy, cellSize));
            }
        } catch (RuntimeException e) {
            copies.forEach(copy -> parts.archive().dropShelf(copy.shelf()));
            throw e instanceof InputException refusal ? refusal.in("cellSize") : e;
        }
        manifest.cellSize = cellSize;
        manifest.aimsStale = true;
        parts.stage().setCellSize(cellSize);
        List<StandIn> outdated = new ArrayList<>();
        copies.forEach(copy -> commit(copy, outdated));
        outdated.forEach(standIn -> standIns.takeDown(standIn, StopReason.RELEASED));
    }

    private void check(Layer layer, double cellSize) {
        for (Cell cell : layer.grid.all()) {
            if (cell.hasAuthoredProxy()) {
                throw new InputException(
                        "cannot change while authored proxies exist, as one does for " + cell.describe());
            }
        }
        parts.ledger().existing(layer).forEach(group -> square(group.root.transform(), cellSize));
    }

    private void copyStored(Cell cell, Copy copy, double cellSize) {
        if (cell.isWhole()) {
            return;
        }
        Address address = cell.address();
        Set<Store> stores = cell.stores();
        for (StoredGroup group : parts.archive().call(shelves -> shelves.groups(address, stores))) {
            LogEntry entry = group.entry();
            if (parts.world().get(entry.rootId()) == null) {
                CellKey key = square(entry.rootTransform(), cellSize);
                Filled filled = copy.cells()
                        .computeIfAbsent(key, unused -> new Filled(new Tally(), EnumSet.noneOf(Store.class)));
                filled.tally().add(1, entry.ids().length, entry.size());
                filled.stores().add(group.store());
                parts.archive().append(group.store(), new Address(copy.shelf(), key), entry);
            }
        }
    }

    private void commit(Copy copy, List<StandIn> outdated) {
        Layer layer = copy.layer();
        Ledger ledger = parts.ledger();
        List<Group> existing = ledger.existing(layer);
        existing.forEach(ledger::unlist);
        layer.grid.all().stream().map(standIns::disown).filter(Objects::nonNull).forEach(outdated::add);
        manifest.reset(layer, copy.shelf());
        copy.cells().forEach((key, filled) -> {
            Cell cell = manifest.cell(layer, key);
            ledger.count(cell, filled.tally().groups, filled.tally().entities, filled.tally().bytes);
            filled.stores().forEach(cell::noteStore);
            manifest.review(cell);
        });
        for (Group group : existing) {
            Cell cell = manifest.cell(layer, square(group.root.transform(), manifest.cellSize));
            if (group.cell.resident && !group.dormant) {
                manifest.aim(cell, true);
            }
            group.exchanged = true;
            ledger.enter(group, cell);
        }
    }

    private static CellKey square(Transform root, double cellSize) {
        try {
            return CellKey.at(root.x(), root.z(), cellSize);
        } catch (InputException e) {
            throw new InputException(Values.describe(cellSize) + " would put the group at x = "
                    + Values.describe(root.x()) + ", z = " + Values.describe(root.z()) + " beyond a 32-bit cell index");
        }
    }
}
