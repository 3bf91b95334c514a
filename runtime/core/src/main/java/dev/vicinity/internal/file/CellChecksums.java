package dev.vicinity.internal.file;

import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Span;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The checksums that the pages which were read lately give for their cells' blocks. A block with the checksum of its line belongs
 * to the same file as the line, so nobody need ask the system whether the file has been written to.
 */
final class CellChecksums {
    private static final int MOST_PAGES = 256;

    private record Place(int layer, CellKey page) {}

    private final Map<Place, int[]> pages = new LinkedHashMap<>(16, 0.75f, true);

    /** Where a cell's checksum lies among those of its page. 0 there stands for none. */
    static int slot(CellKey cell) {
        return Math.floorMod(cell.x(), Span.PAGE_SIDE) * Span.PAGE_SIDE + Math.floorMod(cell.z(), Span.PAGE_SIDE);
    }

    static int[] blankPage() {
        return new int[Span.PAGE_SIDE * Span.PAGE_SIDE];
    }

    void put(int layer, CellKey page, int[] checksums) {
        pages.put(new Place(layer, page), checksums);
        if (pages.size() > MOST_PAGES) {
            pages.remove(pages.keySet().iterator().next());
        }
    }

    /** 0 if it is not known. */
    int of(int layer, CellKey cell) {
        int[] checksums = pages.get(new Place(layer, Span.pageOf(cell)));
        return checksums == null ? 0 : checksums[slot(cell)];
    }
}
