package dev.vicinity.internal.stream.procgen;

import static java.util.Objects.requireNonNull;

import dev.vicinity.info.CellEvent;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.residency.Aim;
import dev.vicinity.internal.scatter.Scattering;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.GroundArea;
import dev.vicinity.internal.store.Address;
import dev.vicinity.internal.store.Archive;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.CellTask;
import dev.vicinity.internal.stream.cell.Group;
import dev.vicinity.internal.stream.cell.Ledger;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.internal.stream.cell.PackedCell;
import dev.vicinity.internal.stream.farfield.ProxyLoader;
import dev.vicinity.internal.stream.move.Releaser;
import java.util.function.Predicate;

/** Forgets generated cells that are as they were made, since they can be made again. */
public final class GeneratedCellEvictor {
    private static final int MOST_ERASURES_QUEUED = 4096;

    private final World world;
    private final Archive archive;
    private final Manifest manifest;
    private final Ledger ledger;
    private final ProxyLoader proxyLoader;
    private final Releaser releaser;

    public GeneratedCellEvictor(
            World world,
            Archive archive,
            Manifest manifest,
            Ledger ledger,
            ProxyLoader proxyLoader,
            Releaser releaser) {
        this.world = world;
        this.archive = archive;
        this.manifest = manifest;
        this.ledger = ledger;
        this.proxyLoader = proxyLoader;
        this.releaser = releaser;
    }

    /** Has the pristine cells made again where the ground has changed, since their generator may have looked at it. */
    void followGround(LayerGenerator generator) {
        if (generator.relief == world.relief) {
            return;
        }
        GroundArea changed = world.relief.changesSince(generator.relief);
        generator.relief = world.relief;
        // A scatter looks only under its copies, but the game's own function may look at the cells next to its own.
        double margin = generator.function() instanceof Scattering
                ? 1
                : generator.layer.lattice().size();
        Predicate<Cell> isTouched = cell -> {
            CellEvent.Square square = cell.square(margin);
            return changed.meets(square.minX(), square.minZ(), square.maxX(), square.maxZ());
        };
        generator.pristine.stream().filter(isTouched).toList().forEach(cell -> remake(generator, cell));
        remakePacked(generator, isTouched);
    }

    /** Has a cell made again, unless it has changed or is in a swap. This may run hooks. */
    public void remake(LayerGenerator generator, Cell cell) {
        if (cell.stored().isPristine() && !cell.isChanged() && !cell.isFrozen() && !cell.isMasked() && evict(cell)) {
            forgetIfIdle(generator, cell);
            noteForgotten(generator);
        }
    }

    /** The same for the idle cells that pass a test, if any is packed. */
    public void remakePacked(LayerGenerator generator, Predicate<Cell> test) {
        forgetPacked(generator, test);
        noteForgotten(generator);
    }

    private static void noteForgotten(LayerGenerator generator) {
        generator.stale = true;
        generator.keepsAll &= !generator.layer.hasLevels();
    }

    /** Forgets the idle cells that pass a test, if any is packed. */
    void forgetPacked(LayerGenerator generator, Predicate<Cell> test) {
        if (generator.layer.grid().hasPackedPristine()) {
            int count = 0;
            for (CellKey key :
                    generator.layer.grid().squares(cell -> cell.stored().isPristine())) {
                Cell cell = requireNonNull(generator.layer.grid().get(key));
                if (PackedCell.isIdle(cell) && !cell.isChanged() && test.test(cell) && evict(cell)) {
                    forgetIfIdle(generator, cell);
                }
                if (++count % MOST_ERASURES_QUEUED == 0) {
                    archive.call(shelves -> true);
                }
            }
        }
    }

    /** Returns false if the cell is still in use, and should be tried again. */
    boolean forgetIfIdle(LayerGenerator generator, Cell cell) {
        if (cell.isGone() || !cell.stored().isPristine() || cell.isChanged()) {
            return true;
        }
        if (cell.isListedAsWanted()
                || cell.task() != CellTask.NONE
                || cell.standing().count() > 0
                || (cell.standing().anyExpected() && cell.groups() > 0)
                || cell.showsProxy()) {
            return false;
        }
        Address address = cell.address();
        cell.stored().stores().forEach(store -> archive.erase(store, address));
        manifest.forget(cell);
        generator.pristine.remove(cell);
        return true;
    }

    /** Releases and empties a cell at once. Returns false if the cell turns out to have changed. */
    private boolean evict(Cell cell) {
        for (Group group : cell.standing().built()) {
            if (group.exists() && !releaser.evict(group)) {
                return false;
            }
        }
        if (!cell.standing().rows().isEmpty()) {
            ledger.rows.releaseAll(cell);
            cell.cancelLoad();
        }
        if (cell.showsProxy()) {
            proxyLoader.hide(cell);
        }
        if (cell.isGone()
                || !cell.stored().isPristine()
                || cell.isChanged()
                || cell.standing().count() > 0) {
            return false;
        }
        cell.change(() -> {
            cell.setAim(Aim.RELEASED);
            if (cell.proxy() != null) {
                cell.proxy().setInReach(false);
            }
            cell.layer().unlist(cell);
            ledger.logs.subtract(cell, cell.groups(), cell.entities(), cell.bytes());
        });
        return true;
    }
}
