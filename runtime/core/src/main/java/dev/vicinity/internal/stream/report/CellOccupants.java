package dev.vicinity.internal.stream.report;

import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.Rows;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.space.Lattice;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.Group;
import dev.vicinity.internal.stream.cell.Layer;
import dev.vicinity.internal.stream.cell.LiveProxy;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.internal.stream.cell.RowLedger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What stands in a cell, as its content or its proxy. It reads nothing from a store, and builds no entity. */
public final class CellOccupants {
    public record CellName(String key, String layer) {}

    public record Occupants(List<LiveEntity> built, Set<Rows> rows) {}

    private final Manifest manifest;
    private final World world;

    public CellOccupants(Manifest manifest, World world) {
        this.manifest = manifest;
        this.world = world;
    }

    /** Goes through what stands and not the cells, since a layer's grid may hold the whole world. */
    public Map<CellName, Occupants> byCell() {
        Stream<Cell> ofRows = world.rows.stream()
                .map(rows ->
                        rows.owner() instanceof RowLedger.Provenance from && rows.hasGroups() ? from.cell() : null);
        return Stream.concat(world.stream().map(CellOccupants::cellOf), ofRows)
                .filter(cell -> cell != null && cell.layer().proxyLevel == 0)
                .distinct()
                .collect(Collectors.toMap(
                        cell -> new CellName(cell.keyText(), cell.layer().name), this::of, (one, other) -> one));
    }

    public Occupants of(CellName name) {
        Cell cell = find(name);
        return cell == null ? new Occupants(List.of(), Set.of()) : of(cell);
    }

    private Occupants of(Cell cell) {
        List<LiveEntity> entities = new ArrayList<>();
        Set<Rows> rows = new HashSet<>(cell.standing().rows());
        for (Group group : cell.standing().built()) {
            group.members().forEach(entities::add);
            Optional.ofNullable(group.root.rowsOfDescendants()).ifPresent(rows::add);
        }
        LiveProxy proxy = cell.shownProxy();
        if (proxy != null) {
            entities.addAll(proxy.members);
        }
        entities.removeIf(entity -> cellOf(entity) != cell || world.built(entity.id) != entity);
        return new Occupants(entities, rows);
    }

    private @Nullable Cell find(CellName name) {
        for (Layer layer : manifest.layers(name.layer)) {
            Lattice.Index index = layer.lattice().parse(name.key);
            if (layer.storey == index.storey()) {
                return layer.grid().get(index.key());
            }
        }
        return null;
    }

    private static @Nullable Cell cellOf(LiveEntity entity) {
        if (entity.owner instanceof Group group) {
            return group.cell();
        }
        return entity.owner instanceof LiveProxy proxy ? proxy.cell : null;
    }
}
