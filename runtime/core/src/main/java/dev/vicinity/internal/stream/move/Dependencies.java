package dev.vicinity.internal.stream.move;

import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.CellLoad;
import dev.vicinity.internal.stream.cell.Group;
import dev.vicinity.internal.stream.port.Budget;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What landing and releasing ask about the groups that need others. */
public interface Dependencies {
    /** Whether a group that has been read needs an entity that does not stand. */
    boolean mustWait(Group group);

    /** Takes over the landing of those groups of a cell's read that must wait. */
    void takeOver(List<Group> waiting, CellLoad read);

    /** Whether any group that was taken over from a cell has yet to land. */
    boolean isLanding(Cell cell);

    /** Brings each group's {@link Group#need} up to date. It runs no hook. */
    void catchUp();

    /** Lands or activates one group. Returns false if none is ready, or the budget is too small. */
    boolean advance(Budget budget);

    /** The group to release when it is the turn of a {@linkplain Group#isNamed named} one: those that need it go before it. */
    Group firstToLeave(Group group);

    /** The cell whose group is the {@linkplain #firstToLeave first to leave}, as of the last step's releases; null if none waited. */
    @Nullable
    Cell awaitedToLeave();
}
