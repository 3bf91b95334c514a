package dev.vicinity.internal.schedule;

import static java.util.Objects.requireNonNull;

import dev.vicinity.info.CellEvent;
import dev.vicinity.info.CellState;
import dev.vicinity.info.MapCell;
import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Span;
import dev.vicinity.internal.store.StoreException;
import dev.vicinity.record.Values;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Looks up the facts behind an explanation, a diagnosis or a map. It changes nothing. */
public final class Inquiry {
    /** The cell that an entity belongs to, as content or as a part of its proxy. */
    public record Whereabouts(CellFacts cell, String name, boolean inProxy) {}

    /** A cell with content, and how far it is from a point. */
    public record Nearest(String layer, CellKey key, double distance) {}

    private final Parts parts;
    private final Manifest manifest;
    private final Streamer streamer;

    Inquiry(Parts parts, Streamer streamer) {
        this.parts = parts;
        this.manifest = parts.manifest();
        this.streamer = streamer;
    }

    /** Of a layer that exists. It may wait for a page of the manifest. */
    public CellFacts cell(String layer, CellKey key) {
        String fault = null;
        try {
            Cell cell = manifest.find(manifest.layer(layer), key);
            if (cell != null) {
                return facts(cell);
            }
        } catch (StoreException e) {
            fault = StoreException.explain(e);
        }
        CellState state = fault == null ? CellState.RELEASED : CellState.FAILED;
        return new CellFacts(layer, key, state, 0, 0, 0, false, false, false, true, fault);
    }

    /** Null if it is in no cell. It may wait for the store. */
    public @Nullable Whereabouts entity(long id) {
        LiveEntity entity = parts.world().get(id);
        if (entity == null) {
            Finder.Found found = streamer.finder.byMember(id);
            return found == null
                    ? null
                    : new Whereabouts(facts(found.cell()), nameIn(found.group().entry(), id), false);
        }
        if (entity.owner instanceof StandIn standIn) {
            return new Whereabouts(facts(standIn.cell), entity.name(), true);
        }
        return entity.owner instanceof Group group ? new Whereabouts(facts(group.cell), entity.name(), false) : null;
    }

    /** What is wrong with each of the first few cells and pages that could not be read. */
    public List<String> failures(int most) {
        Stream<String> pages = manifest.withLevels().stream()
                .filter(layer -> layer.pages != null && layer.pages.feed.unreadable() > 0)
                .map(layer -> "part of the manifest of layer " + Values.describe(layer.name) + " cannot be read");
        return Stream.concat(
                        manifest.failed.stream()
                                .map(cell -> cell.describe() + " cannot be read (" + cell.faultCause() + ")"),
                        pages)
                .limit(most)
                .toList();
    }

    public WideGroups.@Nullable Wide widest(String layer) {
        return manifest.layer(layer).wide.widest();
    }

    /** Whether a cell of a layer has content that stands or is on its way. */
    public boolean anyWanted(String name) {
        Layer layer = manifest.layer(name);
        return layer.wanted.stream().anyMatch(cell -> cell.isResident() && cell.tally.groups > 0)
                || (layer.pages != null && layer.pages.feed.isBusy());
    }

    /** Among the cells within a radius. It may wait for pages of the manifest. */
    public Optional<Nearest> nearestContent(String layer, double x, double z, double radius) {
        return manifest.layer(layer).lines(Span.around(x, z, radius, manifest.cellSize)).stream()
                .filter(line -> line.groups() > 0)
                .map(line -> new Nearest(layer, line.key(), line.key().distanceFrom(x, z, manifest.cellSize)))
                .filter(cell -> cell.distance() <= radius)
                .min(Comparator.comparingDouble(Nearest::distance));
    }

    /** It never waits: cells of an open world that no source is near show up in a later call. */
    public List<MapCell> map(CellEvent.Square area, @Nullable String name) {
        CellKey min = CellKey.nearest(area.minX(), area.minZ(), manifest.cellSize);
        CellKey max = CellKey.nearest(area.maxX(), area.maxZ(), manifest.cellSize);
        Predicate<CellKey> inside =
                key -> key.x() >= min.x() && key.x() <= max.x() && key.z() >= min.z() && key.z() <= max.z();
        Span span = Span.between(min, max);
        List<MapCell> cells = new ArrayList<>();
        for (Layer layer : manifest.layers(name)) {
            layer.grid.within(span, cell -> {
                if (inside.test(cell.key) && (cell.tally.groups > 0 || cell.hasAuthoredProxy())) {
                    cells.add(new MapCell(
                            cell.key.x(),
                            cell.key.z(),
                            layer.name,
                            cell.state(),
                            cell.tally.entities,
                            cell.showsProxy()));
                }
            });
            if (layer.pages != null) {
                layer.pages
                        .glimpse(span)
                        .filter(line -> inside.test(line.key()))
                        .forEach(line -> cells.add(new MapCell(
                                line.key().x(),
                                line.key().z(),
                                layer.name,
                                CellState.RELEASED,
                                line.entities(),
                                false)));
            }
        }
        return cells;
    }

    private CellFacts facts(Cell cell) {
        return new CellFacts(
                cell.layer.name,
                cell.key,
                cell.tally.groups == 0 && !cell.hasFailed() ? CellState.RELEASED : cell.state(),
                cell.tally.groups,
                cell.standingCount(),
                cell.parked.size(),
                cell.isResident(),
                streamer.sources.regions().stream().anyMatch(region -> region.distanceTo(cell.key, cell.size) == 0),
                cell.showsProxy(),
                parts.grounding().isSolid(cell),
                cell.faultCause());
    }

    private static String nameIn(LogEntry entry, long id) {
        LiveEntity root = Group.build(entry, new RecordReader());
        LiveEntity each = root;
        while (each.id != id) {
            each = requireNonNull(each.next(root));
        }
        return each.name();
    }
}
