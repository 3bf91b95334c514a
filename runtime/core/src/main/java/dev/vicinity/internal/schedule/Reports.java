package dev.vicinity.internal.schedule;

import dev.vicinity.info.CellInfo;
import dev.vicinity.info.LayerInfo;
import dev.vicinity.info.ProxyInfo;
import dev.vicinity.info.SourceInfo;
import dev.vicinity.info.Stats;
import dev.vicinity.internal.residency.Band;
import dev.vicinity.internal.residency.LayerRule;
import dev.vicinity.internal.residency.Source;
import dev.vicinity.internal.residency.WorldRule;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.option.CellQuery;
import dev.vicinity.option.Radii;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.Limits;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.joml.Vector3dc;

/** Answers questions about the world, and changes nothing. */
public final class Reports {
    private static final Comparator<Cell> BY_LAYER_AND_KEY =
            Comparator.comparing((Cell cell) -> cell.layer.name).thenComparing(cell -> cell.key);

    private final Parts parts;
    private final Manifest manifest;
    private final Streamer streamer;

    Reports(Parts parts, Streamer streamer) {
        this.parts = parts;
        this.manifest = parts.manifest();
        this.streamer = streamer;
    }

    public Stats stats() {
        Tally all = new Tally();
        long cells = 0;
        long proxies = 0;
        for (Layer layer : manifest.layers) {
            all.add(layer.tally.groups, layer.tally.entities, layer.tally.bytes);
            cells += layer.filledCells;
            proxies += layer.proxies;
        }
        Tally standing = parts.ledger().standing;
        return new Stats(
                cells,
                manifest.residentCells,
                all.groups,
                standing.groups,
                all.entities,
                standing.entities,
                all.bytes,
                standing.bytes,
                proxies,
                streamer.standIns.standing,
                streamer.standIns.entities,
                manifest.proxyBytes,
                streamer.sources.all().size(),
                manifest.agenda.pending(),
                manifest.failed.size(),
                streamer.loader.spawned,
                streamer.releaser.released);
    }

    public List<LayerInfo> layers() {
        return manifest.layers.stream()
                .map(layer -> {
                    LayerRule rule = streamer.tuning.rule(layer.name);
                    return new LayerInfo(
                            layer.name,
                            rule.radii().load(),
                            rule.radii().unload(),
                            rule.enabled(),
                            layer.filledCells,
                            layer.tally.groups,
                            layer.tally.entities);
                })
                .toList();
    }

    public List<SourceInfo> sources() {
        parts.stage().pullMoves();
        WorldRule world = streamer.tuning.world();
        return streamer.sources.all().stream()
                .map(anchor -> {
                    Band content = world.content(anchor.radii());
                    Band far = world.far(content);
                    return new SourceInfo(
                            anchor.name(),
                            anchor.position(),
                            content.inner(),
                            content.outer(),
                            far.inner(),
                            far.outer(),
                            anchor.isEnabled(),
                            anchor.capsLayers(),
                            anchor.entity == null ? null : new EntityRef(anchor.entity.id));
                })
                .toList();
    }

    public List<ProxyInfo> proxies() {
        return manifest.layers.stream()
                .flatMap(layer -> layer.grid.all().stream())
                .filter(cell -> cell.proxyRecords() > 0)
                .sorted(BY_LAYER_AND_KEY)
                .map(cell -> {
                    StandIn shown = cell.proxySlot().shown;
                    return new ProxyInfo(
                            cell.key.toString(),
                            cell.layer.name,
                            cell.proxyRecords(),
                            shown == null ? 0 : shown.standing,
                            !cell.hasAuthoredProxy());
                })
                .toList();
    }

    public List<CellInfo> cells(CellQuery query) {
        Vector3dc near = query.near();
        return manifest.layers(query.layer()).stream()
                .flatMap(layer -> (near == null ? layer.grid.all() : within(layer, near, query.radius())).stream())
                .filter(cell -> cell.tally.groups > 0)
                .sorted(BY_LAYER_AND_KEY)
                .map(cell -> new CellInfo(
                        cell.key.toString(),
                        cell.layer.name,
                        cell.state(),
                        cell.tally.groups,
                        cell.tally.entities,
                        cell.tally.bytes))
                .toList();
    }

    /** Every layer has the world's cell size. */
    public String cellAt(Vector3dc position, String layer) {
        Manifest.layerName(layer);
        streamer.sources.checkReachable(position);
        return CellKey.at(position.x(), position.z(), manifest.cellSize).toString();
    }

    public boolean isReady(Vector3dc position, double radius) {
        streamer.sources.checkReachable(position);
        Radii radii = new Radii(Limits.notNegative(radius, "radius"), null);
        Source there = new Source(position.x(), position.z(), radii, false);
        for (Layer layer : manifest.layers) {
            LayerRule rule = streamer.tuning.rule(layer.name);
            double reach = streamer.tuning.world().content(there, rule).inner();
            if (rule.enabled() && !within(layer, position, reach).stream().allMatch(Cell::isWhole)) {
                return false;
            }
        }
        return true;
    }

    private static List<Cell> within(Layer layer, Vector3dc position, double radius) {
        List<Cell> cells = new ArrayList<>();
        layer.grid.around(position.x(), position.z(), radius, cell -> {
            if (cell.key.distanceFrom(position.x(), position.z(), cell.size) <= radius) {
                cells.add(cell);
            }
        });
        return cells;
    }
}
