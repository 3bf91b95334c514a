package dev.vicinity.internal.schedule;

import dev.vicinity.info.CellEvent;
import dev.vicinity.internal.callback.Log;
import java.util.List;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;

/** Cells that could not be read: reporting each once, and letting it be tried again when its time has come. */
final class Faults {
    private final Manifest manifest;
    private final Events events;
    private final DoubleSupplier time;

    Faults(Manifest manifest, Events events, DoubleSupplier time) {
        this.manifest = manifest;
        this.events = events;
        this.time = time;
    }

    void ofContent(Cell cell, String cause) {
        report(cell, cause);
        cell.cancelLoad();
        cell.fault = new Fault(cell.fault, time.getAsDouble());
        manifest.review(cell);
    }

    void ofProxy(Cell cell, String cause) {
        report(cell, "its proxy: " + cause);
        ProxySlot proxy = cell.proxySlot();
        proxy.cancelRead();
        proxy.fault = new Fault(proxy.fault, time.getAsDouble());
        manifest.review(cell);
    }

    void retryDue() {
        if (manifest.failed.isEmpty()) {
            return;
        }
        for (Cell cell : List.copyOf(manifest.failed)) {
            endWaitIfDue(cell.fault);
            endWaitIfDue(cell.proxy == null ? null : cell.proxy.fault);
            manifest.review(cell);
        }
    }

    private void endWaitIfDue(@Nullable Fault fault) {
        if (fault != null && time.getAsDouble() >= fault.backoff.dueAt()) {
            fault.waiting = false;
        }
    }

    private void report(Cell cell, String cause) {
        if (!cell.hasFailed()) {
            Log.warn(cell.describe() + " could not be read, and will be retried: " + cause);
            events.queue(CellEvent.Kind.FAILED, cell, cause);
        }
    }
}
