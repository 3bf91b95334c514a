package dev.vicinity.internal.stream.cell;

import dev.vicinity.internal.residency.Aim;
import dev.vicinity.internal.stream.port.ReadFault;

/** The next thing that a cell needs. */
public enum CellTask {
    NONE,
    /** The cell's aim has dropped: decide which of its groups leave. */
    SORT_GROUPS,
    /** The proxy is shown and no longer wanted. */
    HIDE_PROXY,
    LOAD,
    /** Groups that are only loaded are to be drawn and updated. */
    ACTIVATE,
    /** Active groups are to be only loaded, once the proxy shows. */
    DEACTIVATE,
    /** Groups are to leave, once the proxy shows. */
    RELEASE,
    /** Only the proxy is to be shown or replaced. */
    SHOW_PROXY;

    static CellTask nextFor(Cell cell) {
        StandingGroups standing = cell.standing();
        ProxySlot proxy = cell.proxy();
        if (cell.isFrozen()) {
            return NONE;
        }
        if (cell.aim() != Aim.ACTIVE && !cell.isSorted() && standing.count() > 0) {
            return SORT_GROUPS;
        }
        if (cell.showsProxy() && !cell.wantsProxy()) {
            return HIDE_PROXY;
        }
        boolean proxyUnreadable = proxy != null && ReadFault.isWaiting(proxy.fault());
        // Content stays while its proxy cannot be read, since the alternative is a hole.
        boolean mayGo = !(proxyUnreadable && cell.lacksProxy());
        if (cell.aim() == Aim.LOADED && standing.activeReleasable() > 0 && mayGo) {
            return DEACTIVATE;
        }
        if (cell.shouldBeActive() && standing.anyInactive()) {
            return ACTIVATE;
        }
        if (cell.isWanted() && !cell.isWhole() && !ReadFault.isWaiting(cell.fault())) {
            return LOAD;
        }
        if (!cell.isWanted() && standing.releasableCount() > 0) {
            return mayGo ? RELEASE : NONE;
        }
        return !cell.isMasked() && cell.wantsProxy() && !cell.proxySlot().isCurrent() && !proxyUnreadable
                ? SHOW_PROXY
                : NONE;
    }
}
