package dev.vicinity.internal.stream.farfield;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.store.StoreException;
import dev.vicinity.internal.stream.cell.BakedManifest;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.Layer;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.internal.stream.cell.ProxySlot;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A layer with the levels of merged proxies above it. Each level is a hidden layer whose cells, called blocks, hold
 * only a proxy. A block exists while one of its four parts has a proxy, and is outdated whenever a part's proxy is.
 */
final class Pyramid implements Layer.Levels {
    private record Place(Layer layer, CellKey key) {}

    /** The layer with the content comes first. */
    final List<Layer> levels;

    final LevelSelector selector = new LevelSelector(this);

    private final Manifest manifest;

    /** Blocks that are outdated, but lie in a page of the world file that could not be read. */
    private final Set<Place> postponed = new LinkedHashSet<>();

    Pyramid(Manifest manifest, List<Layer> levels) {
        this.manifest = manifest;
        this.levels = levels;
    }

    static @Nullable Pyramid of(Layer layer) {
        return (Pyramid) layer.pyramid();
    }

    @Override
    public List<Layer> levels() {
        return levels;
    }

    @Override
    public void pageEntered() {
        selector.markStale();
    }

    @Override
    public boolean refersTo(Cell cell) {
        return selector.refersTo(cell);
    }

    Layer top() {
        return levels.get(levels.size() - 1);
    }

    /** The block above a cell; null at the top level, and where the block's page has not been entered. */
    @Nullable
    Cell above(Cell cell) {
        int level = cell.layer().proxyLevel + 1;
        return level == levels.size()
                ? null
                : levels.get(level).grid().get(cell.key().block());
    }

    /** Whether the grid below has all the parts of a block. They lie in one page. */
    boolean knowsParts(Layer upper, CellKey block) {
        BakedManifest pages = below(upper).pages();
        return pages == null || pages.knows(block.parts().get(0));
    }

    /** The parts of a block that have a proxy. */
    List<Cell> parts(Layer upper, CellKey block) {
        List<Cell> found = new ArrayList<>(4);
        for (CellKey key : block.parts()) {
            Cell part = below(upper).grid().get(key);
            if (part != null && part.proxyRecords() > 0) {
                found.add(part);
            }
        }
        return found;
    }

    /** Outdates the block above a cell whose proxy has changed, unless the block is outdated already. */
    void review(Cell cell) {
        ProxySlot proxy = cell.proxy();
        if (proxy == null) {
            return;
        }
        ProxySlot.Change change = proxy.takeChange();
        selector.reviewed(cell, change == ProxySlot.Change.CAME_OR_WENT);
        if (change != ProxySlot.Change.NONE && cell.layer() != top()) {
            outdate(levels.get(cell.layer().proxyLevel + 1), cell.key().block(), proxy.exists());
        }
    }

    /** Makes the block above a cell that has a proxy, whether the cell is in the grid or not. */
    void include(CellKey cell) {
        outdate(levels.get(1), cell.block(), true);
    }

    void retryPostponed() {
        for (Place place : postponed.isEmpty() ? List.<Place>of() : List.copyOf(postponed)) {
            BakedManifest pages = place.layer().pages();
            if ((pages == null || pages.knows(place.key())) && knowsParts(place.layer(), place.key())) {
                postponed.remove(place);
                outdate(place.layer(), place.key(), false);
            }
        }
    }

    private Layer below(Layer upper) {
        return levels.get(upper.proxyLevel - 1);
    }

    private void outdate(Layer upper, CellKey key, boolean surelyExists) {
        Cell block;
        try {
            if (!surelyExists && !knowsParts(upper, key)) {
                requireNonNull(below(upper).pages()).require(key.parts().get(0));
            }
            block = manifest.cell(upper, key);
        } catch (StoreException reportedWhenASourceNeedsIt) {
            postponed.add(new Place(upper, key));
            return;
        }
        boolean exists = surelyExists || !parts(upper, key).isEmpty();
        block.proxySlot()
                .outdateBlock(exists ? requireNonNull(upper.derivation()).boxBytes() : 0);
    }
}
