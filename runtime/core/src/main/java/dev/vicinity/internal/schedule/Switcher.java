package dev.vicinity.internal.schedule;

/** Activates or deactivates standing groups, and leaves a lane's other work to the mover that it wraps. */
final class Switcher implements Mover {
    private final Parts parts;
    private final Releaser releaser;
    private final StandIns standIns;
    private final Gauge gauge;
    private final Mover otherwise;

    Switcher(Parts parts, Streamer streamer, Mover otherwise) {
        this.gauge = streamer.gauge;
        this.parts = parts;
        this.releaser = streamer.releaser;
        this.standIns = streamer.standIns;
        this.otherwise = otherwise;
    }

    @Override
    public long prefetch(Cell cell) {
        return cell.task == Task.ACTIVATE ? cell.tally.entities : otherwise.prefetch(cell);
    }

    @Override
    public Outcome advance(Cell cell, Budget budget) {
        if (cell.task != Task.ACTIVATE && cell.task != Task.DEACTIVATE) {
            return otherwise.advance(cell, budget);
        }
        boolean activating = cell.task == Task.ACTIVATE;
        Group group = nextThatIs(!activating, cell);
        if (!activating && releaser.divert(group)) {
            parts.manifest().review(cell);
            return Outcome.ADVANCED;
        }
        if (!activating && cell.lacksProxy()) {
            return budget.fits((long) cell.proxyRecords() + group.entities)
                    ? standIns.advance(cell, budget)
                    : Outcome.NO_ROOM;
        }
        if (!budget.fits(group.entities)) {
            return Outcome.NO_ROOM;
        }
        budget.spend(group.entities);
        parts.ledger().setActive(group, activating);
        gauge.landed(group);
        parts.manifest().review(cell);
        if (cell.task == Task.LOWER) {
            standIns.lower(cell);
        }
        parts.world().hooks.catchUp();
        return Outcome.ADVANCED;
    }

    /** It goes on from where it last found one, so that a whole cell takes one pass. Parked groups come last, and only to activate. */
    private static Group nextThatIs(boolean active, Cell cell) {
        int count = cell.leavers.size();
        for (int tried = 0; tried < count; tried++) {
            cell.cursor = (cell.cursor + 1) % count;
            if (cell.leavers.get(cell.cursor).active == active) {
                return cell.leavers.get(cell.cursor);
            }
        }
        return cell.parked.stream()
                .filter(group -> group.active == active)
                .findFirst()
                .orElseThrow();
    }
}
