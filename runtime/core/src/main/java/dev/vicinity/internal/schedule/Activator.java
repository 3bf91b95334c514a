package dev.vicinity.internal.schedule;

/** Activates or deactivates standing groups, and leaves a lane's other work to the mover that it wraps. */
final class Activator implements CellWorker {
    private final Parts parts;
    private final Releaser releaser;
    private final ProxyLoader proxyLoader;
    private final StepMeter meter;
    private final CellWorker otherwise;

    Activator(Parts parts, Streamer streamer, CellWorker otherwise) {
        this.meter = streamer.meter;
        this.parts = parts;
        this.releaser = streamer.releaser;
        this.proxyLoader = streamer.proxyLoader;
        this.otherwise = otherwise;
    }

    @Override
    public long prefetch(Cell cell) {
        return cell.task == CellTask.ACTIVATE ? cell.tally.entities : otherwise.prefetch(cell);
    }

    @Override
    public Outcome advance(Cell cell, Budget budget) {
        if (cell.task != CellTask.ACTIVATE && cell.task != CellTask.DEACTIVATE) {
            return otherwise.advance(cell, budget);
        }
        boolean activating = cell.task == CellTask.ACTIVATE;
        Group group = nextThatIs(!activating, cell);
        if (!activating && releaser.divert(group)) {
            parts.manifest().review(cell);
            return Outcome.ADVANCED;
        }
        if (!activating && cell.lacksProxy()) {
            return budget.fits((long) cell.proxyRecords() + group.entities)
                    ? proxyLoader.advance(cell, budget)
                    : Outcome.NO_ROOM;
        }
        if (!budget.fits(group.entities)) {
            return Outcome.NO_ROOM;
        }
        budget.spend(group.entities);
        parts.ledger().setActive(group, activating);
        meter.landed(group);
        parts.manifest().review(cell);
        if (cell.task == CellTask.HIDE_PROXY) {
            proxyLoader.hide(cell);
        }
        parts.world().hooks.catchUp();
        return Outcome.ADVANCED;
    }

    /** It goes on from where it last found one, so that a whole cell takes one pass. Parked groups come last, and only to activate. */
    private static Group nextThatIs(boolean active, Cell cell) {
        int count = cell.releasable.size();
        for (int tried = 0; tried < count; tried++) {
            cell.cursor = (cell.cursor + 1) % count;
            if (cell.releasable.get(cell.cursor).active == active) {
                return cell.releasable.get(cell.cursor);
            }
        }
        return cell.parked.stream()
                .filter(group -> group.active == active)
                .findFirst()
                .orElseThrow();
    }
}
