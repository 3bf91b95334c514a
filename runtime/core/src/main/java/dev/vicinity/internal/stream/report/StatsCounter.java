package dev.vicinity.internal.stream.report;

import dev.vicinity.info.LayerStats;
import dev.vicinity.info.Stats;
import dev.vicinity.internal.art.ArtCache;
import dev.vicinity.internal.stream.cell.Layer;
import dev.vicinity.internal.stream.cell.Ledger;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.internal.stream.port.Phase;
import dev.vicinity.internal.stream.port.Step;
import dev.vicinity.internal.stream.port.Tally;
import dev.vicinity.internal.stream.source.Sources;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Adds up the stats. */
public final class StatsCounter {
    private final ArtCache art;
    private final Manifest manifest;
    private final Ledger ledger;
    private final Sources sources;
    private final Phase<Step> step;

    public StatsCounter(ArtCache art, Manifest manifest, Ledger ledger, Sources sources, Phase<Step> step) {
        this.art = art;
        this.manifest = manifest;
        this.ledger = ledger;
        this.sources = sources;
        this.step = step;
    }

    public Stats stats() {
        Tally all = new Tally();
        long cells = 0;
        long proxies = 0;
        long proxyBytes = 0;
        for (Layer layer : manifest.withLevels()) {
            if (layer.isHidden()) {
                continue;
            }
            all.add(layer.groups(), layer.entities(), layer.bytes());
            cells += layer.filledCells();
            proxies += layer.proxies();
            proxyBytes += layer.proxyBytes();
        }
        Tally standing = ledger.standing;
        return new Stats(
                cells,
                manifest.residentCells(),
                all.groups(),
                standing.groups(),
                all.entities(),
                standing.entities(),
                all.bytes(),
                standing.bytes(),
                proxies,
                manifest.shownProxies.groups(),
                manifest.shownProxies.entities(),
                proxyBytes,
                sources.all().size(),
                step.pending(),
                step.failed(),
                ledger.spawned(),
                ledger.released(),
                standing.entities() - ledger.inactive(),
                art.bytes(),
                art.models());
    }

    public List<LayerStats> byLayer() {
        Map<String, List<Layer>> parts =
                manifest.withLevels().stream().collect(Collectors.groupingBy(layer -> layer.name));
        return manifest.layerNames().stream()
                .map(name -> of(name, parts.getOrDefault(name, List.of())))
                .toList();
    }

    private static LayerStats of(String name, List<Layer> parts) {
        return new LayerStats(
                name,
                parts.stream().mapToLong(Layer::entities).sum(),
                parts.stream().mapToLong(part -> part.standing.entities()).sum(),
                parts.stream().mapToLong(part -> part.standing.bytes()).sum(),
                parts.stream().mapToLong(part -> part.shownProxies.groups()).sum());
    }
}
