package dev.vicinity.internal.stream.cell;

import dev.vicinity.internal.file.LayerHeader;
import dev.vicinity.internal.file.ManifestLine;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Span;
import java.util.List;

/** One layer's lines in the open world file. A page that is entered has become cells; the rest are only in the layer's totals. */
public interface BakedManifest {
    /** Whether the grid has whatever cell there is in a square. */
    boolean knows(CellKey square);

    /** Makes sure that the page of a square is entered, waiting for it if need be. */
    void require(CellKey square);

    /** Makes cells of a page's lines, which leave again when they are idle. */
    void enterUntilIdle(CellKey page, List<ManifestLine> lines);

    /** Whether a page that a source needs is on its way. */
    boolean isFetching();

    int unreadablePages();

    /** Whether the cells that are being made come from a page. */
    boolean isEntering();

    /** Whether that page is beyond every source, so that its cells need not ask the rule. */
    boolean isEnteringOutOfReach();

    /** The lines of the pages in a span that are not entered, as the file has them. It waits. */
    List<ManifestLine> unread(Span span);

    /** A line of the file, after what has been done to the whole layer. */
    ManifestLine effective(ManifestLine line);

    LayerHeader.Changes changes();
}
