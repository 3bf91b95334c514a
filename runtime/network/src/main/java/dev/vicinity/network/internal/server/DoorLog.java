package dev.vicinity.network.internal.server;

import dev.vicinity.internal.callback.Log;
import dev.vicinity.network.internal.peer.Allowance;
import dev.vicinity.network.internal.wire.Protocol;
import java.util.function.DoubleSupplier;

/** Logs who comes and goes, in a way that lets nobody fill the log or forge a line of it. */
final class DoorLog {
    private final DoubleSupplier clock;
    private final Allowance lines;
    private long leftOut;

    DoorLog(DoubleSupplier clock, double linesASecond, double linesAtOnce) {
        this.clock = clock;
        this.lines = new Allowance(linesASecond, linesAtOnce);
    }

    void info(String line) {
        if (hasRoom()) {
            Log.info(finish(line));
        }
    }

    void warn(String line) {
        if (hasRoom()) {
            Log.warn(finish(line));
        }
    }

    private boolean hasRoom() {
        boolean hasRoom = lines.isOpen(clock.getAsDouble());
        leftOut += hasRoom ? 0 : 1;
        return hasRoom;
    }

    private String finish(String line) {
        lines.spend(1);
        String note = leftOut == 0 ? "" : " (" + leftOut + " such lines were left out before this one)";
        leftOut = 0;
        return Protocol.printable(line) + note;
    }
}
