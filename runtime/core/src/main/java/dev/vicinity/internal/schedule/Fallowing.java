package dev.vicinity.internal.schedule;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.residency.Aim;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.store.Address;
import java.util.List;
import java.util.function.Predicate;

/** Forgets generated cells that are as they were made, since they can be made again. */
final class Fallowing {
    private static final int MOST_ERASURES_QUEUED = 4096;

    private final Parts parts;
    private final Manifest manifest;
    private final Streamer streamer;

    Fallowing(Parts parts, Streamer streamer) {
        this.parts = parts;
        this.manifest = parts.manifest();
        this.streamer = streamer;
    }

    /** A generator may have looked at the ground, so the unchanged cells that it made on other ground are made again. */
    void followGround(Sowing sowing) {
        if (sowing.relief == parts.world().relief) {
            return;
        }
        sowing.relief = parts.world().relief;
        sowing.stale = true;
        sowing.keepsAll &= !sowing.layer.hasLevels();
        for (Cell cell : List.copyOf(sowing.pristine)) {
            if (cell.pristine && !cell.isChanged() && !cell.frozen && !cell.masked && takeAway(cell)) {
                forgetIfIdle(sowing, cell);
            }
        }
        forgetPacked(sowing, cell -> true);
    }

    /** Forgets the idle cells that pass a test, if any is packed. */
    void forgetPacked(Sowing sowing, Predicate<Cell> test) {
        if (sowing.layer.grid.hasPackedPristine()) {
            int count = 0;
            for (CellKey key : sowing.layer.grid.squares(cell -> cell.pristine)) {
                Cell cell = requireNonNull(sowing.layer.grid.get(key));
                if (PackedCell.isIdle(cell) && !cell.isChanged() && test.test(cell) && takeAway(cell)) {
                    forgetIfIdle(sowing, cell);
                }
                if (++count % MOST_ERASURES_QUEUED == 0) {
                    parts.archive().call(shelves -> true);
                }
            }
        }
    }

    /** Returns whether it is done with. */
    boolean forgetIfIdle(Sowing sowing, Cell cell) {
        if (cell.gone || !cell.pristine || cell.isChanged()) {
            return true;
        }
        if (cell.listedAsWanted || cell.task != Task.NONE || cell.standingCount() > 0 || cell.showsProxy()) {
            return false;
        }
        Address address = cell.address();
        cell.stores().forEach(store -> parts.archive().erase(store, address));
        manifest.forget(cell);
        sowing.pristine.remove(cell);
        return true;
    }

    /** Lets go of a cell at once. Returns false, and leaves it to the rule, if it turns out to have changed. */
    private boolean takeAway(Cell cell) {
        for (Group group : cell.standing()) {
            if (group.exists() && !streamer.releaser.evict(group)) {
                return false;
            }
        }
        if (cell.showsProxy()) {
            streamer.standIns.lower(cell);
        }
        if (cell.gone || !cell.pristine || cell.isChanged() || cell.standingCount() > 0) {
            return false;
        }
        manifest.aim(cell, Aim.RELEASED);
        if (cell.proxy != null) {
            cell.proxy.inReach = false;
        }
        if (cell.listedAsWanted) {
            cell.layer.wanted.remove(cell);
            cell.listedAsWanted = false;
        }
        parts.ledger().count(cell, -cell.tally.groups, -cell.tally.entities, -cell.tally.bytes);
        manifest.review(cell);
        return true;
    }
}
