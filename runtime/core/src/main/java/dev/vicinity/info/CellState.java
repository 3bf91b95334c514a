package dev.vicinity.info;

/** How far a cell has come toward what the sources want of it. */
public enum CellState {
    /** No source holds it and nothing is left to release. Left when a source comes within its load radius. */
    RELEASED,
    /** A source holds it and groups are still to land. Left when the last lands, or when every source lets go. */
    LOADING,
    /** A source holds it and all its groups stand. Left when every source lets go, or when a group is added. */
    RESIDENT,
    /** No source holds it and groups are still to leave. Left when the last has gone, or when a source returns. */
    RELEASING,
    /** Its records could not be read. Left when a retry succeeds, or when nothing needs the records any more. */
    FAILED
}
