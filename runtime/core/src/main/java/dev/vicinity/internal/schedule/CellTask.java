package dev.vicinity.internal.schedule;

/** The next thing that a cell needs. */
enum CellTask {
    NONE,
    /** It has just been let go: decide which of its groups leave. */
    SORT_GROUPS,
    /** Its proxy is up and no longer wanted. */
    HIDE_PROXY,
    LOAD,

    /** Groups that are only loaded are to be drawn and updated. */
    ACTIVATE,

    /** The reverse, once the proxy is up. */
    DEACTIVATE,
    /** Groups are to leave, once the proxy is up. */
    RELEASE,
    /** Only its proxy is to be raised or replaced. */
    SHOW_PROXY
}
