package dev.vicinity.internal.file;

import dev.vicinity.internal.space.CellKey;
import java.util.Locale;

/** The tables of a file. Each holds blocks under a layer's number and a key. */
public enum Section {
    /** The manifest, a block for each page. */
    PAGES,
    /** A block of log entries for each cell. */
    CELLS,
    PROXIES,
    /** Single blocks, told apart by their x. */
    EXTRAS;

    static final CellKey HEADER = new CellKey(0, 0);

    /** A save's included entities, as log entries. */
    public static final CellKey INCLUDED = new CellKey(1, 0);

    /** A save's data of the game's own, as a table. */
    public static final CellKey DATA = new CellKey(2, 0);

    /** A save's included entities that lie in its groups, as the keys of a table of their names. */
    public static final CellKey INCLUDED_MEMBERS = new CellKey(3, 0);

    /** A world's fingerprints of the edits by hand in the exports that it was baked from. Only an export reads them. */
    public static final CellKey HAND_EDITS = new CellKey(-1, 0);

    /** A save's entities that came from the store and lie in no group, as log entries. */
    public static final CellKey LOOSE = new CellKey(4, 0);

    /** A save's {@link SaveNotes}. */
    public static final CellKey NOTES = new CellKey(5, 0);

    String table() {
        return name().toLowerCase(Locale.ROOT);
    }
}
