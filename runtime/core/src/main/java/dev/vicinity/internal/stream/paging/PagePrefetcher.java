package dev.vicinity.internal.stream.paging;

import dev.vicinity.internal.residency.Claim;
import dev.vicinity.internal.space.Span;
import dev.vicinity.internal.stream.cell.BakedManifest;
import dev.vicinity.internal.stream.cell.Layer;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.internal.stream.port.Budget;
import dev.vicinity.internal.stream.port.Phase;
import dev.vicinity.internal.stream.port.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleSupplier;

/** Reads the manifest of an open world ahead of the sources. */
public final class PagePrefetcher implements Phase<Step> {
    /** Pages are asked for this many cells before anything in them is wanted. */
    private static final int CELLS_AHEAD = 2;

    private final Manifest manifest;
    private final DoubleSupplier time;

    public PagePrefetcher(Manifest manifest, DoubleSupplier time) {
        this.manifest = manifest;
        this.time = time;
    }

    @Override
    public void run(Step step) {
        for (int i = 0; i < manifest.layers.size(); i++) {
            follow(manifest.layers.get(i), step.aimsChanged(), step.budget);
        }
        for (int i = 0; i < manifest.upperLayers.size(); i++) {
            follow(manifest.upperLayers.get(i), step.aimsChanged(), step.budget);
        }
    }

    private void follow(Layer layer, boolean aimsChanged, Budget budget) {
        LayerPages pages = LayerPages.of(layer);
        if (pages != null) {
            if (aimsChanged) {
                pages.fetcher.want(spans(layer));
            }
            pages.fetcher.advance(budget, time.getAsDouble());
        }
    }

    @Override
    public long pending() {
        return hasWork() ? 1 : 0;
    }

    @Override
    public boolean hasWork() {
        return anyIsFetching(manifest.layers) || anyIsFetching(manifest.upperLayers);
    }

    private static boolean anyIsFetching(List<Layer> layers) {
        for (int i = 0; i < layers.size(); i++) {
            BakedManifest pages = layers.get(i).pages();
            if (pages != null && pages.isFetching()) {
                return true;
            }
        }
        return false;
    }

    @Override
    public long failed() {
        long pages = 0;
        for (Layer layer : manifest.withLevels()) {
            pages += layer.pages() == null ? 0 : layer.pages().unreadablePages();
        }
        return pages;
    }

    private List<Span> spans(Layer layer) {
        List<Span> spans = new ArrayList<>();
        double size = layer.lattice().size();
        for (Claim claim : manifest.outlooks.latest().demand(layer.name).claims()) {
            double radius = layer.searchRadius(claim);
            if (radius >= 0) {
                spans.add(layer.lattice()
                        .pagesAround(
                                claim.reach().x(),
                                claim.reach().z(),
                                radius + CELLS_AHEAD * size + layer.footprintReach()));
            }
        }
        if (layer.generator() != null) {
            layer.generator().held().stream()
                    .map(key -> Span.between(key, key))
                    .distinct()
                    .filter(page -> spans.stream().noneMatch(span -> span.contains(page)))
                    .toList()
                    .forEach(spans::add);
        }
        return spans;
    }
}
