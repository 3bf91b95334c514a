package dev.vicinity.internal.file;

import java.util.Locale;

/** The tables of a file that hold a block under a layer's number and a key. */
enum BlockTable {
    /** The manifest, a block for each page. */
    PAGES,
    /** The groups of each cell. */
    CELLS,
    PROXIES,
    /** Where versions 1 and 2 have their {@linkplain Section sections}, told apart by x. */
    EXTRAS;

    final String table = name().toLowerCase(Locale.ROOT);
    final String select = "SELECT size, checksum, data FROM " + table + " WHERE layer = ? AND x = ? AND z = ?";
}
