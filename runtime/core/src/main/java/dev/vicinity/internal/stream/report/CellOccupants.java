package dev.vicinity.internal.stream.report;

import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.space.Lattice;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.Group;
import dev.vicinity.internal.stream.cell.Layer;
import dev.vicinity.internal.stream.cell.LiveProxy;
import dev.vicinity.internal.stream.cell.Manifest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Which entities stand in a cell, as its content or its proxy. It reads nothing from a store. */
public final class CellOccupants {
    public record CellName(String key, String layer) {}

    private final Manifest manifest;
    private final World world;

    public CellOccupants(Manifest manifest, World world) {
        this.manifest = manifest;
        this.world = world;
    }

    /** Goes through the entities and not the cells, since a layer's grid may hold the whole world. */
    public Map<CellName, List<LiveEntity>> byCell() {
        Map<Cell, List<LiveEntity>> cells = new HashMap<>();
        world.stream().forEach(entity -> {
            Cell cell = cellOf(entity);
            if (cell != null && cell.layer().proxyLevel == 0) {
                cells.computeIfAbsent(cell, unused -> new ArrayList<>()).add(entity);
            }
        });
        Map<CellName, List<LiveEntity>> named = new HashMap<>();
        cells.forEach((cell, entities) -> named.put(new CellName(cell.keyText(), cell.layer().name), entities));
        return named;
    }

    public List<LiveEntity> of(CellName name) {
        List<LiveEntity> entities = new ArrayList<>();
        Cell cell = find(name);
        if (cell == null) {
            return entities;
        }
        for (Group group : cell.standing().all()) {
            for (LiveEntity each = group.root; each != null; each = each.next(group.root)) {
                entities.add(each);
            }
        }
        LiveProxy proxy = cell.shownProxy();
        if (proxy != null) {
            entities.addAll(proxy.members);
        }
        entities.removeIf(entity -> cellOf(entity) != cell || world.get(entity.id) != entity);
        return entities;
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
