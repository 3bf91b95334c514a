package dev.vicinity.internal.schedule;

import dev.vicinity.info.CellInfo;
import dev.vicinity.info.CellState;
import dev.vicinity.info.LayerInfo;
import dev.vicinity.info.ProxyInfo;
import dev.vicinity.info.SourceInfo;
import dev.vicinity.info.Stats;
import dev.vicinity.internal.file.Line;
import dev.vicinity.internal.residency.Band;
import dev.vicinity.internal.residency.LayerRule;
import dev.vicinity.internal.residency.Source;
import dev.vicinity.internal.residency.WorldRule;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Span;
import dev.vicinity.option.CellQuery;
import dev.vicinity.option.Radii;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.joml.Vector3dc;

/** Answers questions about the world, and changes nothing. */
public final class Reports {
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
        long proxyBytes = 0;
        for (Layer layer : manifest.layers) {
            all.add(layer.tally.groups, layer.tally.entities, layer.tally.bytes);
            cells += layer.filledCells;
            proxies += layer.proxies;
            proxyBytes += layer.proxyBytes;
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
                proxyBytes,
                streamer.sources.all().size(),
                manifest.agenda.pending() + (streamer.pager.isBusy() ? 1 : 0),
                manifest.failed.size() + streamer.pager.unreadable(),
                streamer.loader.spawned,
                streamer.releaser.released);
    }

    public List<LayerInfo> layers() {
        return manifest.layers.stream()
                .map(layer -> {
                    LayerRule rule = streamer.configuration.rule(layer.name);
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

    /** The sources, each where it is now. */
    public List<Anchor> sourcesNow() {
        parts.stage().pullMoves();
        streamer.sources.all().forEach(Anchor::poll);
        return streamer.sources.all();
    }

    public List<SourceInfo> sources() {
        WorldRule world = streamer.configuration.world();
        return sourcesNow().stream()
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
        List<ProxyInfo> proxies = new ArrayList<>();
        for (Layer layer : manifest.layers) {
            for (Line line : layer.lines(Span.ALL)) {
                Cell cell = layer.grid.get(line.key());
                StandIn shown = cell == null || cell.proxy == null ? null : cell.proxy.shown;
                int records = layer.proxyRecords(line);
                if (records > 0) {
                    proxies.add(new ProxyInfo(
                            line.key().toString(),
                            layer.name,
                            records,
                            shown == null ? 0 : shown.standing,
                            line.authoredRecords() == 0));
                }
            }
        }
        return proxies;
    }

    public List<CellInfo> cells(CellQuery query) {
        Vector3dc near = query.near();
        List<CellInfo> cells = new ArrayList<>();
        for (Layer layer : manifest.layers(query.layer())) {
            for (Line line : layer.lines(
                    near == null ? Span.ALL : Span.around(near.x(), near.z(), query.radius(), manifest.cellSize))) {
                Cell cell = layer.grid.get(line.key());
                if (line.groups() > 0
                        && (near == null
                                || line.key().distanceFrom(near.x(), near.z(), manifest.cellSize) <= query.radius())) {
                    cells.add(new CellInfo(
                            line.key().toString(),
                            layer.name,
                            cell == null ? CellState.RELEASED : cell.state(),
                            line.groups(),
                            line.entities(),
                            line.bytes()));
                }
            }
        }
        return cells;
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
            LayerRule rule = streamer.configuration.rule(layer.name);
            double reach = streamer.configuration.world().content(there, rule).inner();
            if (rule.enabled() && !standsWhole(layer, position, reach)) {
                return false;
            }
        }
        return parts.grounding().isReady(position, radius);
    }

    private boolean standsWhole(Layer layer, Vector3dc position, double radius) {
        Span span = Span.around(position.x(), position.z(), radius, manifest.cellSize);
        Predicate<CellKey> isNear = key -> key.distanceFrom(position.x(), position.z(), manifest.cellSize) <= radius;
        List<Cell> cells = new ArrayList<>();
        layer.grid.within(span, cells::add);
        return cells.stream().allMatch(cell -> cell.isWhole() || !isNear.test(cell.key))
                && (layer.pages == null || !layer.pages.mayHideContent(span, isNear));
    }
}
