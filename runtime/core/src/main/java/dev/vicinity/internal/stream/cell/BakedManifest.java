package dev.vicinity.internal.stream.cell;

import dev.vicinity.internal.file.LayerHeader;
import dev.vicinity.internal.file.ManifestLine;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Span;
import java.util.List;
import java.util.concurrent.Future;

/**
 * One layer's manifest lines in the open world file, which come in pages. A page is <em>entered</em> once its lines
 * are in the layer's grid. The other pages count only in the layer's totals.
 */
public interface BakedManifest {
    /** Whether a square's page is entered or empty, so that a cell missing from the grid does not exist. */
    boolean knows(CellKey square);

    /** Makes sure that the page of a square is entered, waiting for it if need be. */
    void require(CellKey square);

    /** Has the worker read the page of a square. Running what that gives spares {@link #require} its wait, for this step. */
    Future<Runnable> readAhead(CellKey square);

    /** Enters a page, which leaves the grid again when its cells are idle. */
    void enterUntilIdle(CellKey page, List<ManifestLine> lines);

    /** Whether a page that a source needs is on its way. */
    boolean isFetching();

    int unreadablePages();

    /** The lines of the pages in a span that are not entered, as the file has them. This waits for the worker. */
    List<ManifestLine> unread(Span span);

    /** A line of the file, adjusted for changes to the whole layer, such as deriving its proxies anew. */
    ManifestLine effective(ManifestLine line);

    LayerHeader.Changes changes();
}
