package dev.vicinity.internal.schedule;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.residency.Aim;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.store.Address;
import java.util.List;
import java.util.function.Predicate;

/** Forgets generated cells that are as they were made, since they can be made again. */
final class GeneratedCellEvictor {
    private static final int MOST_ERASURES_QUEUED = 4096;

    private final Parts parts;
    private final Manifest manifest;
    private final Streamer streamer;

    GeneratedCellEvictor(Parts parts, Streamer streamer) {
        this.parts = parts;
        this.manifest = parts.manifest();
        this.streamer = streamer;
    }

    /** A generator may have looked at the ground, so the unchanged cells that it made on other ground are made again. */
    void followGround(LayerGenerator generator) {
        if (generator.relief == parts.world().relief) {
            return;
        }
        generator.relief = parts.world().relief;
        generator.stale = true;
        generator.keepsAll &= !generator.layer.hasLevels();
        for (Cell cell : List.copyOf(generator.pristine)) {
            if (cell.pristine && !cell.isChanged() && !cell.frozen && !cell.masked && takeAway(cell)) {
                forgetIfIdle(generator, cell);
            }
        }
        forgetPacked(generator, cell -> true);
    }

    /** Forgets the idle cells that pass a test, if any is packed. */
    void forgetPacked(LayerGenerator generator, Predicate<Cell> test) {
        if (generator.layer.grid.hasPackedPristine()) {
            int count = 0;
            for (CellKey key : generator.layer.grid.squares(cell -> cell.pristine)) {
                Cell cell = requireNonNull(generator.layer.grid.get(key));
                if (PackedCell.isIdle(cell) && !cell.isChanged() && test.test(cell) && takeAway(cell)) {
                    forgetIfIdle(generator, cell);
                }
                if (++count % MOST_ERASURES_QUEUED == 0) {
                    parts.archive().call(shelves -> true);
                }
            }
        }
    }

    /** Returns whether it is done with. */
    boolean forgetIfIdle(LayerGenerator generator, Cell cell) {
        if (cell.gone || !cell.pristine || cell.isChanged()) {
            return true;
        }
        if (cell.listedAsWanted || cell.task != CellTask.NONE || cell.standingCount() > 0 || cell.showsProxy()) {
            return false;
        }
        Address address = cell.address();
        cell.stores().forEach(store -> parts.archive().erase(store, address));
        manifest.forget(cell);
        generator.pristine.remove(cell);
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
            streamer.proxyLoader.hide(cell);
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
