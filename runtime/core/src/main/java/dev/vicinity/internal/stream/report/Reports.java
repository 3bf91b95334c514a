package dev.vicinity.internal.stream.report;

import dev.vicinity.info.CellInfo;
import dev.vicinity.info.CellState;
import dev.vicinity.info.LayerInfo;
import dev.vicinity.info.ProxyInfo;
import dev.vicinity.info.SourceInfo;
import dev.vicinity.internal.file.ManifestLine;
import dev.vicinity.internal.residency.Aim;
import dev.vicinity.internal.residency.Band;
import dev.vicinity.internal.residency.Claim;
import dev.vicinity.internal.residency.Claims;
import dev.vicinity.internal.residency.LayerRule;
import dev.vicinity.internal.residency.Reach;
import dev.vicinity.internal.residency.Rulebook;
import dev.vicinity.internal.residency.Traits;
import dev.vicinity.internal.residency.WorldRule;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Lattice;
import dev.vicinity.internal.space.Span;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.Layer;
import dev.vicinity.internal.stream.cell.LiveProxy;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.internal.stream.config.Configuration;
import dev.vicinity.internal.stream.memory.MemoryLimit;
import dev.vicinity.internal.stream.source.Sources;
import dev.vicinity.option.CellQuery;
import dev.vicinity.record.EntityRef;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.joml.Vector3dc;

/** Answers questions about the world, and changes nothing. */
public final class Reports {
    private final Manifest manifest;
    private final Sources sources;
    private final MemoryLimit memory;
    private final Configuration configuration;

    public Reports(Manifest manifest, Sources sources, Configuration configuration, MemoryLimit memory) {
        this.memory = memory;
        this.manifest = manifest;
        this.sources = sources;
        this.configuration = configuration;
    }

    public List<LayerInfo> layers() {
        Rulebook rules = configuration.rules();
        return manifest.namesOfGamesLayers().stream()
                .map(name -> {
                    LayerRule rule = rules.layer(name);
                    List<Layer> storeys = manifest.layers(name);
                    return new LayerInfo(
                            name,
                            rule.radii().load(),
                            rule.radii().unload(),
                            rule.enabled(),
                            storeys.stream().mapToLong(Layer::filledCells).sum(),
                            storeys.stream().mapToLong(Layer::groups).sum(),
                            storeys.stream().mapToLong(Layer::entities).sum(),
                            rule.activation().load(),
                            rule.activation().unload(),
                            rule.state(),
                            rules.effectiveState(name),
                            rule.parent(),
                            rule.persistent(),
                            rule.minRadius(),
                            rule.cut().level(),
                            rule.cut().height(),
                            rule.zoom(),
                            rule.side(),
                            rule.cut().measured() ? "content" : "cell",
                            rule.cooldown());
                })
                .toList();
    }

    public List<SourceInfo> sources() {
        WorldRule world = configuration.world();
        return sources.polled().stream()
                .map(source -> {
                    Band content = world.content(source.radii());
                    Band far = world.far(content);
                    Band active = world.active(source.snapshot(), LayerRule.DEFAULT, content);
                    Traits traits = source.traits();
                    return new SourceInfo(
                            source.name(),
                            source.position(),
                            content.inner(),
                            content.outer(),
                            far.inner(),
                            far.outer(),
                            source.isEnabled(),
                            source.capsLayers(),
                            source.entity == null ? null : new EntityRef(source.entity.id),
                            active == null ? null : active.inner(),
                            active == null ? null : active.outer(),
                            traits.excludes() ? "exclude" : "include",
                            traits.layers(),
                            traits.priority(),
                            traits.lookAhead(),
                            traits.frustum() ? "frustum" : "circle",
                            traits.nearRadius(),
                            source.isEnabled() ? memory.radiusOf(source.snapshot()) : null);
                })
                .toList();
    }

    public List<ProxyInfo> proxies() {
        List<ProxyInfo> proxies = new ArrayList<>();
        for (Layer layer : withoutHidden(manifest.withLevels())) {
            for (ManifestLine line : layer.lines(Span.ALL)) {
                Cell cell = layer.grid().peek(line.key());
                LiveProxy shown = cell == null ? null : cell.shownProxy();
                int records = layer.proxyRecords(line);
                if (records > 0) {
                    proxies.add(new ProxyInfo(
                            layer.lattice().text(line.key(), layer.storey),
                            layer.name,
                            records,
                            shown == null ? 0 : shown.standing(),
                            line.authoredRecords() == 0,
                            layer.proxyLevel));
                }
            }
        }
        return proxies;
    }

    public List<CellInfo> cells(CellQuery query) {
        List<CellInfo> cells = new ArrayList<>();
        for (Layer layer : withoutHidden(manifest.layers(query.layer()))) {
            for (ManifestLine line :
                    query.near() == null ? layer.lines(Span.ALL) : near(layer, query.near(), query.radius())) {
                Cell cell = layer.grid().peek(line.key());
                if (line.groups() > 0) {
                    cells.add(new CellInfo(
                            layer.lattice().text(line.key(), layer.storey),
                            layer.name,
                            cell == null ? CellState.RELEASED : cell.state(),
                            line.groups(),
                            line.entities(),
                            line.bytes(),
                            cell != null && FactFinder.isActive(cell)));
                }
            }
        }
        return cells;
    }

    public String cellAt(Vector3dc position, String layer) {
        Manifest.layerName(layer);
        sources.checkReachable(position);
        Lattice lattice = manifest.lattice(layer);
        return lattice.text(lattice.square(position.x(), position.z()), lattice.storey(position.y()));
    }

    private static List<Layer> withoutHidden(List<Layer> layers) {
        return layers.stream().filter(layer -> !layer.isHidden()).toList();
    }

    /** The lines within a radius of a point, by the distance that the rule uses in that layer. */
    private Collection<ManifestLine> near(Layer layer, Vector3dc point, double radius) {
        List<Claim> repeats = new ArrayList<>();
        Claims.addRepeats(
                Claim.plain(
                        new Reach(point.x(), point.z(), 0, 0, new Band(radius, radius), Band.NOTHING),
                        point.y(),
                        Aim.LOADED),
                manifest.torus(),
                repeats);
        Map<CellKey, ManifestLine> lines = new TreeMap<>();
        for (Claim claim : repeats) {
            layer
                    .lines(layer.lattice()
                            .pagesAround(claim.reach().x(), claim.reach().z(), radius + layer.overhang()))
                    .stream()
                    .filter(line -> claim.distanceTo(layer.place(line)) <= radius)
                    .forEach(line -> lines.put(line.key(), line));
        }
        return lines.values();
    }
}
