package dev.vicinity.internal.stream.config;

import dev.vicinity.info.StopReason;
import dev.vicinity.internal.art.Headroom;
import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.codec.RecordWriter;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.file.LayerHeader;
import dev.vicinity.internal.file.ManifestLine;
import dev.vicinity.internal.residency.Aim;
import dev.vicinity.internal.residency.Rulebook;
import dev.vicinity.internal.space.Box;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Lattice;
import dev.vicinity.internal.store.Address;
import dev.vicinity.internal.store.Archive;
import dev.vicinity.internal.store.StoredGroup;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.Derivation;
import dev.vicinity.internal.stream.cell.Group;
import dev.vicinity.internal.stream.cell.Layer;
import dev.vicinity.internal.stream.cell.Ledger;
import dev.vicinity.internal.stream.cell.LiveProxy;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.internal.stream.farfield.ProxyLoader;
import dev.vicinity.internal.stream.port.ScenePort;
import dev.vicinity.internal.stream.port.Tally;
import dev.vicinity.internal.stream.work.FilingChecks;
import dev.vicinity.option.Store;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Transform;
import dev.vicinity.record.Values;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Changes the size, origin or shape of layers' cells. Groups are copied to new shelves first, so that a failure changes
 * nothing.
 */
public final class Regridder {
    /** Includes the cell's node and instance buffers in the scene. */
    private static final long BYTES_OF_A_STANDING_CELL = 6 << 10;

    /** What has been copied into one new cell. */
    private record Filled(Tally tally, Set<Store> stores, Box bounds, Box footprint) {
        ManifestLine line(CellKey key, Lattice lattice) {
            ManifestLine.Notes notes = new ManifestLine.Notes(
                    false, lattice.measured() ? bounds : null, footprint.isEmpty() ? null : footprint);
            return new ManifestLine(
                    key, tally.groups(), tally.entities(), tally.bytes(), 0, 0, false, false, false, notes);
        }
    }

    /** One layer's new cells, and the new shelf of each storey. */
    private record Copy(
            String name, Lattice lattice, Map<Integer, Integer> shelves, Map<Lattice.Index, Filled> cells) {}

    private final World world;
    private final ScenePort scene;
    private final Archive archive;
    private final Manifest manifest;
    private final Ledger ledger;
    private final ProxyLoader proxyLoader;

    public Regridder(
            World world, ScenePort scene, Archive archive, Manifest manifest, Ledger ledger, ProxyLoader proxyLoader) {
        this.world = world;
        this.scene = scene;
        this.archive = archive;
        this.manifest = manifest;
        this.ledger = ledger;
        this.proxyLoader = proxyLoader;
    }

    /** {@code takeEffect} runs once nothing can be refused any more, and before any hook. */
    void regrid(Lattice grid, Rulebook rules, Runnable takeEffect) {
        Lattice before = manifest.grid();
        if (manifest.worldIsOpen() && !grid.equals(before)) {
            boolean shifts = !grid.withSize(before.size()).hasSquaresOf(before);
            throw new InputException(
                    "cannot change while a world file is open, whose cells are " + Values.describe(before.size())
                            + " across" + (shifts ? " and begin at " + before.describeOrigin() : "")
                            + (shifts || !grid.torus().equals(before.torus()) ? ": set it before baking" : ""));
        }
        grid.checkPeriods("the world");
        Derivation.checkWrap(manifest.derivationOfNewLayers(), grid);
        List<Copy> copies = new ArrayList<>();
        for (String name : manifest.layerNames()) {
            Lattice lattice = rules.layer(name).cut().over(grid);
            if (!lattice.equals(manifest.layer(name).lattice())) {
                manifest.layers(name).forEach(ledger.rows::buildAll);
                check(name, lattice);
                copies.add(new Copy(name, lattice, new HashMap<>(), new HashMap<>()));
            }
        }
        if (!grid.equals(before)
                || copies.stream()
                        .flatMap(copy -> manifest.layers(copy.name()).stream())
                        .anyMatch(layer -> layer.groups() > 0)) {
            manifest.authority().beforeReset("a change to how cells are cut");
        }
        try {
            copies.forEach(copy -> manifest.layers(copy.name())
                    .forEach(layer -> layer.grid().peekAll(cell -> copyStored(cell, copy))));
            if (!copies.isEmpty()) {
                // Waits until the worker has stored the copies, so that their memory is counted.
                archive.call(shelves -> true);
            }
            Headroom.check(copies.stream().mapToLong(this::bytesToCommit).sum()
                    + Ledger.BYTES_TO_MEASURE_AN_ENTITY * ledger.standing.entities());
        } catch (RuntimeException | OutOfMemoryError e) {
            // Linking a lambda for the first time would take memory.
            for (Copy copy : copies) {
                for (int shelf : copy.shelves().values()) {
                    archive.dropShelf(shelf);
                }
            }
            throw e;
        }
        manifest.setGrid(grid);
        scene.setGrid(grid);
        takeEffect.run();
        List<LiveProxy> outdated = new ArrayList<>();
        copies.forEach(copy -> commit(copy, outdated));
        outdated.forEach(liveProxy -> proxyLoader.remove(liveProxy, StopReason.RELEASED));
    }

    private long bytesToCommit(Copy copy) {
        long standingCells = manifest.layers(copy.name()).stream()
                .flatMap(layer -> ledger.existing(layer).stream())
                .map(group -> index(group.root.transform(), copy.lattice()))
                .distinct()
                .count();
        return manifest.packer.bytesFor(copy.cells().size()) + BYTES_OF_A_STANDING_CELL * standingCells;
    }

    private void check(String name, Lattice lattice) {
        lattice.checkPeriods("the layer " + Values.describe(name));
        for (Layer layer : manifest.layers(name)) {
            Derivation.checkWrap(layer.derivation(), lattice);
            if (layer.pages() != null) {
                throw new InputException("cannot change for a layer of the open world file: set it before baking");
            }
            layer.grid().peekAll(cell -> {
                if (cell.hasAuthoredProxy()) {
                    throw new InputException(
                            "cannot change while authored proxies exist, as one does for " + cell.describe());
                }
                if (cell.stored().isGenerated()) {
                    throw new InputException(
                            "cannot change once cells have been generated, as " + cell.describe() + " has");
                }
            });
            ledger.existing(layer).forEach(group -> index(group.root.transform(), lattice));
        }
    }

    private void copyStored(Cell cell, Copy copy) {
        Lattice lattice = copy.lattice();
        if (cell.isWhole() && !lattice.isStacked()) {
            return;
        }
        Address address = cell.address();
        Set<Store> stores = cell.stored().stores();
        RecordReader reader = new RecordReader();
        for (StoredGroup group : archive.call(shelves -> shelves.groups(address, stores))) {
            LogEntry entry = group.entry();
            if (lattice.isStacked()) {
                FilingChecks.refuseOnGround(reader.group(entry), copy.name());
            }
            if (world.has(entry.rootId())) {
                continue;
            }
            Transform wrapped = lattice.torus().wrap(entry.rootTransform());
            if (!wrapped.equals(entry.rootTransform())) {
                entry = new RecordWriter()
                        .group(entry.ids(), reader.group(entry).placed(wrapped));
            }
            Lattice.Index index = index(wrapped, lattice);
            Filled filled = copy.cells()
                    .computeIfAbsent(
                            index,
                            unused -> new Filled(new Tally(), EnumSet.noneOf(Store.class), new Box(), new Box()));
            filled.tally().add(1, entry.ids().length, entry.size());
            filled.stores().add(group.store());
            if (cell.stored().footprint() != null) {
                Optional.ofNullable(ledger.footprints.of(reader.group(entry), lattice, index.key()))
                        .ifPresent(filled.footprint()::enclose);
            }
            if (lattice.measured()) {
                filled.bounds().enclose(ledger.contentBounds.of(reader.group(entry)));
            }
            Address destination = new Address(shelf(copy, index.storey()), index.key());
            archive.append(group.store(), destination, entry);
            ledger.away().wentAway(new StoredGroup(group.store(), destination, entry));
        }
    }

    private int shelf(Copy copy, int storey) {
        return copy.shelves().computeIfAbsent(storey, unused -> archive.newShelf());
    }

    private void commit(Copy copy, List<LiveProxy> outdated) {
        copy.cells().keySet().forEach(index -> manifest.layer(copy.name(), index.storey()));
        List<Layer> storeys = manifest.layers(copy.name());
        List<Group> existing = storeys.stream()
                .flatMap(layer -> ledger.takeAll(layer).stream())
                .toList();
        List<LayerHeader.Spread> spreads = storeys.stream().map(Layer::spread).toList();
        for (Layer layer : storeys) {
            outdated.addAll(proxyLoader.takeShown(layer.levels()));
            spreads.forEach(layer::widen);

            manifest.reset(layer, shelf(copy, layer.storey), copy.lattice());
        }
        copy.cells().forEach((index, filled) -> {
            Cell cell = manifest.cell(manifest.layer(copy.name(), index.storey()), index.key());
            ledger.logs.adopt(cell, filled.line(index.key(), copy.lattice()), filled.stores());
            manifest.packer.packIfDue();
        });
        for (Group group : existing) {
            Cell cell = manifest.cellAt(copy.name(), group.root.transform());
            group.markExchanged();
            ledger.file(
                    group, cell, group.isDormant() ? Aim.RELEASED : group.cell().aim());
        }
    }

    private static Lattice.Index index(Transform root, Lattice lattice) {
        try {
            return new Lattice.Index(lattice.checkedSquare(root.x(), root.z()), lattice.storey(root.y()));
        } catch (InputException e) {
            throw new InputException((lattice.isShifted() ? lattice.describe() : Values.describe(lattice.size()))
                    + " would put the group at x = " + Values.describe(root.x()) + ", z = " + Values.describe(root.z())
                    + " beyond a 32-bit cell index");
        }
    }
}
