package dev.vicinity.internal.file;

import dev.vicinity.internal.space.CellKey;
import java.util.List;
import java.util.Map;

/**
 * A named part of a file: one block for the whole file, or blocks under a layer's number and a key.
 *
 * @param required whether a reader that does not know the name must refuse the file, since it would misread it or lose data
 */
public record Section(String name, boolean required) {
    static final Section HEADER = new Section("header", true);

    /** A world's fingerprints of the edits by hand in the exports that it was baked from. Only an export reads them. */
    public static final Section HAND_EDITS = new Section("handEdits", false);

    /** A save's included entities, as log entries. */
    public static final Section INCLUDED = new Section("included", true);

    /** A save's data of the game's own, as a table. */
    public static final Section DATA = new Section("data", true);

    /** A save's included entities that lie in its groups, as the keys of a table of their names. */
    public static final Section MEMBERS = new Section("members", true);

    /** A save's entities that came from the store and lie in no group, as log entries. */
    public static final Section LOOSE = new Section("loose", true);

    /** A save's {@link SaveNotes}. */
    public static final Section NOTES = new Section("notes", true);

    /** A world's {@link Ancestors}. */
    public static final Section ANCESTORS = new Section("ancestors", true);

    /** A patch's list of the ids in its export that it has replaced. Only the next patch reads it. */
    public static final Section RENUMBERED = new Section("renumbered", false);

    /** A save's {@link Originals}, by cell. */
    public static final Section ORIGINALS = new Section("originals", true);

    /** A save's {@link SaveHistory}. */
    public static final Section HISTORY = new Section("history", true);

    /** A world's notes on the copies of prefabs in it. Only a bake and an export read them. */
    public static final Section PREFABS = new Section("prefabs", false);

    /** A world's {@link dev.vicinity.internal.generate.HandleCells}. */
    public static final Section HANDLE_CELLS = new Section("handleCells", false);

    /** The {@link SharedBytes} of a world or a save. */
    static final Section SHARED = new Section("shared", true);

    /** A world's {@link KeyIndex}. */
    static final Section KEY_INDEX = new Section("keyIndex", false);

    /** The time of a save, if anything has gone by the world's clock. */
    public static final Section CLOCK = new Section("clock", true);

    /** A world's cells that hold a timer or a traveller. */
    public static final Section AGENDA = new Section("agenda", true);

    /** The origin of the grid, if that is not 0. It is read and written with the {@link Header}. */
    public static final Section GRID = new Section("grid", true);

    /** A world's stored tiles of the navigation mesh, by tile. Only that module reads them. */
    public static final Section NAVIGATION = new Section("navigation", false);

    /** A world's stamps by square in the layer 1, listed by the block for the whole file. A save has only that block, with its own. */
    public static final Section STAMPS = new Section("stamps", true);

    /** The key of the block of a section that has one for the whole file. Its layer is 0. */
    static final CellKey WHOLE = new CellKey(0, 0);

    /** The sections that this release reads. */
    static final List<Section> KNOWN = List.of(
            HEADER,
            HAND_EDITS,
            PREFABS,
            HANDLE_CELLS,
            INCLUDED,
            DATA,
            MEMBERS,
            LOOSE,
            NOTES,
            ANCESTORS,
            RENUMBERED,
            ORIGINALS,
            HISTORY,
            CLOCK,
            AGENDA,
            NAVIGATION,
            GRID,
            STAMPS,
            SHARED,
            KEY_INDEX);

    /** The x of each section but the header, which has 0, that versions 1 and 2 have in {@link BlockTable#EXTRAS}. */
    static final Map<Section, Integer> OLD_NUMBERS =
            Map.of(HAND_EDITS, -1, INCLUDED, 1, DATA, 2, MEMBERS, 3, LOOSE, 4, NOTES, 5);
}
