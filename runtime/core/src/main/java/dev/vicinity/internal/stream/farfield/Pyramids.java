package dev.vicinity.internal.stream.farfield;

import dev.vicinity.internal.file.ManifestLine;
import dev.vicinity.internal.store.Archive;
import dev.vicinity.internal.stream.cell.BakedManifest;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.CellListener;
import dev.vicinity.internal.stream.cell.Derivation;
import dev.vicinity.internal.stream.cell.Layer;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.internal.stream.port.Phase;
import dev.vicinity.internal.stream.port.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Gives a {@link Pyramid} to each layer whose proxies have several levels. Most worlds have none. */
public final class Pyramids implements Phase<Step>, CellListener {
    /** By layer, how many times the proxy radius its top level reaches. The map is replaced, never changed. */
    private Map<String, Integer> stretches = Map.of();

    private final List<Pyramid> all = new ArrayList<>();
    private final Manifest manifest;
    private final Archive archive;

    public Pyramids(Manifest manifest, Archive archive) {
        this.manifest = manifest;
        this.archive = archive;
    }

    @Override
    public void reviewed(Cell cell) {
        ensure(cell.layer());
        Pyramid pyramid = Pyramid.of(cell.layer());
        if (pyramid != null) {
            pyramid.review(cell);
        }
    }

    @Override
    public void resetting(Layer layer) {
        drop(layer);
    }

    /** Makes a layer's levels, empty, if its derivation asks for some and it has none. */
    public void ensure(Layer layer) {
        Derivation derivation = layer.derivation();
        if (layer.pyramid() != null
                || derivation == null
                || derivation.options().levels() == 1) {
            return;
        }
        List<Layer> levels = new ArrayList<>(List.of(layer));
        while (levels.size() < derivation.options().levels()) {
            levels.add(levels.get(levels.size() - 1).nextLevel());
        }
        Pyramid pyramid = new Pyramid(manifest, levels);
        levels.forEach(level -> level.setPyramid(pyramid));
        all.add(pyramid);
        manifest.upperLayers.addAll(layer.upperLevels());
        updateStretches();
    }

    /** Makes a layer's levels anew for a new derivation. {@code unread} are the lines not in its grid. */
    public void rebuild(Layer layer, List<ManifestLine> unread) {
        ensure(layer);
        Pyramid pyramid = Pyramid.of(layer);
        if (pyramid == null) {
            return;
        }
        BakedManifest pages = layer.pages();
        for (ManifestLine line : unread) {
            if (pages != null && layer.proxyRecords(pages.effective(line)) > 0) {
                pyramid.include(line.key());
                manifest.packer.packIfDue();
            }
        }
        manifest.packer.forEach(
                layer, cell -> cell.proxy() != null, cell -> cell.proxySlot().leaveBlock());
    }

    /** Forgets the levels above a layer. The caller has taken their shown proxies. */
    public void drop(Layer layer) {
        if (layer.pyramid() != null && layer.proxyLevel == 0) {
            layer.upperLevels().forEach(upper -> manifest.reset(upper, archive.newShelf(), upper.lattice()));
            manifest.upperLayers.removeAll(layer.upperLevels());
            all.remove(Pyramid.of(layer));
            layer.setPyramid(null);
            updateStretches();
        }
    }

    @Override
    public void run(Step step) {
        select(step.aimsChanged());
    }

    public Map<String, Integer> stretches() {
        return stretches;
    }

    /** Works out again which proxies are wanted, wherever that may have changed. */
    public void select(boolean aimsChanged) {
        for (int i = 0; i < all.size(); i++) {
            Pyramid pyramid = all.get(i);
            pyramid.retryPostponed();
            if (aimsChanged || pyramid.selector.isStale()) {
                pyramid.selector.select(manifest.outlooks.latest());
            }
        }
    }

    @Override
    public boolean hasWork() {
        return !all.isEmpty() && all.stream().anyMatch(pyramid -> pyramid.selector.isStale());
    }

    private void updateStretches() {
        stretches = all.stream()
                .map(Pyramid::top)
                .collect(Collectors.toUnmodifiableMap(top -> top.name, top -> 1 << top.proxyLevel, Math::max));
        manifest.setAimsStale(true);
    }
}
