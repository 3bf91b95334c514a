package dev.vicinity.network.internal.peer;

import dev.vicinity.network.internal.wire.Protocol;
import dev.vicinity.record.InputException;

/** How much more a peer may send. It fills up at a steady rate, to a limit. */
public final class Allowance {
    private double bytes = Protocol.BYTES_AT_ONCE;
    private double messages = Protocol.MESSAGES_AT_ONCE;
    private double filledAt = Double.NaN;

    public void refill(double now) {
        double seconds = Double.isNaN(filledAt) ? 0 : now - filledAt;
        filledAt = now;
        bytes = Math.min(Protocol.BYTES_AT_ONCE, bytes + seconds * Protocol.BYTES_A_SECOND);
        messages = Math.min(Protocol.MESSAGES_AT_ONCE, messages + seconds * Protocol.MESSAGES_A_SECOND);
    }

    public void spendBytes(int count) {
        bytes -= count;
        if (bytes < 0) {
            throw new InputException("it sent over " + Protocol.BYTES_A_SECOND + " bytes a second");
        }
    }

    public void spendMessage() {
        if (--messages < 0) {
            throw new InputException("it sent over " + Protocol.MESSAGES_A_SECOND + " messages a second");
        }
    }
}
