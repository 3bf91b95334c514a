package dev.vicinity.internal.stream.memory;

import dev.vicinity.internal.art.Lease;
import dev.vicinity.internal.stream.cell.Cell;
import java.util.Set;
import java.util.function.Supplier;

/** The room for one group that is read only because others need it. It is kept until the group has landed or is given up. */
public final class NeededRead {
    /**
     * Who wants the group, through any chain of needs.
     *
     * @param anyWithoutACell whether one of them stands whatever becomes of the cells
     */
    public record Holders(Set<Cell> cells, boolean anyWithoutACell) {}

    final Lease lease;
    final Supplier<Holders> holders;

    /** Of its content; 0 until its art is loaded. */
    long bytes;

    /** Whether those bytes are set aside. */
    boolean hasRoom;

    /** The last plan that counted it, and the last whose leavers it waits for; 0 for neither. */
    long countedIn;

    long waitsForPlan;

    /** How much of its art this plan has counted ahead of all cells. */
    long counted;

    private final NeededReads all;

    NeededRead(NeededReads all, Lease lease, Supplier<Holders> holders) {
        this.all = all;
        this.lease = lease;
        this.holders = holders;
    }

    /** Sets aside the group's content. If that has no room, the read waits until a plan gives it some. */
    public boolean takeRoom(long content) {
        if (!hasRoom && (bytes == 0 || !all.isLimited())) {
            bytes = content;
            all.ask(this);
        }
        return hasRoom;
    }

    /** Whether it can get no further until the limit lets it. */
    public boolean isWaiting() {
        return all.isLimited() && (lease.isRefused() || (bytes > 0 && !hasRoom));
    }

    public void close() {
        all.remove(this);
    }

    /** Whether it has had to wait, and so goes by its holders' rank. */
    boolean hasWaited() {
        return bytes > 0 || !lease.wanted().isEmpty();
    }
}
