package dev.vicinity.internal.stream.work;

import dev.vicinity.info.CellEvent;
import dev.vicinity.internal.art.ArtCache;
import dev.vicinity.internal.art.MemoryShortage;
import dev.vicinity.internal.callback.Log;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Span;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.Layer;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.internal.stream.port.Phase;
import dev.vicinity.internal.stream.port.ReadFault;
import dev.vicinity.internal.stream.port.Step;
import dev.vicinity.record.Values;
import java.util.List;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;

/** Reports each cell that could not be read, once, and lets it be tried again when its time has come. */
public final class FaultReporter implements Phase<Step> {
    /** This fault is retried by time, and not when art is freed, since undoing the landing frees art too. */
    public static final String NO_MEMORY_TO_STAND = MemoryShortage.CAUSE + " for its entities";

    private final Manifest manifest;

    private final DoubleSupplier time;
    private final ArtCache art;

    /** The cell of the last warning about memory. While it waits, other cells get no such warning. */
    private @Nullable Cell firstWithoutRoom;

    public FaultReporter(Manifest manifest, DoubleSupplier time, ArtCache art) {
        this.manifest = manifest;
        this.time = time;
        this.art = art;
    }

    public void contentFailed(Cell cell, String cause) {
        cell.change(() -> {
            cell.cancelLoad();
            cell.setFault(report(cell, cell.fault(), "", cause));
        });
    }

    public void proxyFailed(Cell cell, String cause) {
        cell.proxySlot().fail(report(cell, cell.proxySlot().fault(), "its proxy: ", cause));
    }

    /** Reports a page of the world file's manifest, or for a null key the list of pages. */
    public void pageFailed(Layer layer, @Nullable CellKey page, String cause) {
        Cell first = new Cell(
                layer,
                page == null ? new CellKey(0, 0) : new CellKey(page.x() * Span.PAGE_SIDE, page.z() * Span.PAGE_SIDE));
        String what = page == null
                ? "the manifest of layer " + Values.describe(layer.name)
                : "the manifest's page of 8 by 8 cells from " + first.describe();
        Log.warn(what + " could not be read, and will be retried: " + cause);
        manifest.events.queue(CellEvent.Kind.FAILED, first, what + ": " + cause);
    }

    /** Ends the waits whose time has come. */
    @Override
    public void run(Step step) {
        if (manifest.failed.isEmpty()) {
            return;
        }
        for (Cell cell : List.copyOf(manifest.failed)) {
            endWaitIfDue(cell.fault());
            endWaitIfDue(cell.proxy() == null ? null : cell.proxy().fault());
            cell.review();
        }
    }

    /** Whether art has been freed since a cell ran out of memory. */
    @Override
    public boolean hasWork() {
        return manifest.failed.stream()
                .anyMatch(cell -> mayHaveRoom(cell.fault())
                        || (cell.proxy() != null && mayHaveRoom(cell.proxy().fault())));
    }

    @Override
    public long failed() {
        return manifest.failed.size();
    }

    private boolean mayHaveRoom(@Nullable ReadFault fault) {
        return fault != null && fault.mayHaveRoom(art.usesEnded());
    }

    private void endWaitIfDue(@Nullable ReadFault fault) {
        if (fault != null) {
            fault.endWaitIfDue(time.getAsDouble(), art.usesEnded());
        }
    }

    private ReadFault report(Cell cell, @Nullable ReadFault previous, String part, String given) {
        boolean ofMemory = given.equals(MemoryShortage.CAUSE);
        String cause = part + (ofMemory ? MemoryShortage.describe(art) : given);
        if (!cell.hasFailed()) {
            if (!ofMemory) {
                Log.warn(cell.describe() + " could not be read, and will be retried: " + cause);
            } else if (firstWithoutRoom == null || !manifest.failed.contains(firstWithoutRoom)) {
                firstWithoutRoom = cell;
                Log.warn(cell.describe() + " waits until there is room: " + cause);
            }
            manifest.events.queue(CellEvent.Kind.FAILED, cell, cause);
        }
        return new ReadFault(previous, time.getAsDouble(), cause, ofMemory ? art.usesEnded() : -1);
    }
}
