package dev.vicinity.internal.stream.memory;

import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.CellLoad;
import dev.vicinity.internal.stream.cell.CellTask;
import dev.vicinity.internal.stream.port.PreparedRead;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A cell that has content and is wanted or stands, or that the limit has cut. */
final class Candidate {
    /** The order in which cells get room. Those that compare equal form a ring, and get it all or none. */
    static final Comparator<Candidate> RANK = (a, b) -> {
        int order = Boolean.compare(b.essential, a.essential);
        order = order != 0 ? order : Double.compare(b.priority, a.priority);
        order = order != 0 ? order : Double.compare(a.distance - a.headStart, b.distance - b.headStart);
        return order != 0 ? order : Double.compare(b.headStart, a.headStart);
    };

    final Cell cell;
    final Returns returns = new Returns();

    /** The reads of what its groups need elsewhere, if those have had to wait for room. */
    final List<NeededRead> neededReads = new ArrayList<>(0);

    /** Whether it loads whatever the limit: it is under a source, held, or persistent. */
    boolean essential;

    /** Whether a source is in it, and whether a body that moves with a source waits for it. */
    boolean underASource;

    boolean underABody;

    double priority;

    /** From the nearest source when cells were last ranked. NaN until then. */
    double distance = Double.NaN;

    /** How much nearer it counts for standing, so that it keeps its room from a cell that is about as near. */
    double headStart;

    boolean cut;

    /** Whether some of it stood when it was cut. */
    boolean gaveWay;

    /** What it is known to need, and what its authored proxy does. */
    List<ArtPiece> art = List.of();

    List<ArtPiece> proxyArt = List.of();

    /** Art that no read of its own held, but that went when it did: what its scripts had loaded, most likely. */
    List<ArtPiece> surplus = List.of();

    /** What the groups elsewhere took that it held through its needs, when it was cut. */
    long neededBytes;

    List<ArtPiece> neededArt = List.of();

    /** What {@link #art} and {@link #proxyArt} were last made from, so that they are only made again after a change. */
    @Nullable
    Object artFrom;

    @Nullable
    Object proxyArtFrom;

    /** The writes to its log when it had gone. After another, its art may be different. */
    int writes;

    /** How much of the limit is set aside for its content. */
    long reserved;

    /** The plan at which it began to leave, and the last plan whose leavers it waits for; 0 for neither. */
    long leavingSince;

    long waitsForPlan;

    /** How often it has gone on to wait for the leavers of a later plan. */
    int furtherWaits;

    Candidate(Cell cell) {
        this.cell = cell;
    }

    /** Drops what was concluded from its coming and going, which need not hold once the sources have moved. */
    void forgetGuesses() {
        surplus = List.of();
        returns.forget();
    }

    boolean stands() {
        return cell.standing().count() > 0;
    }

    /** What its content takes while it stays as it is. Of a released cell, only the parked groups stand. */
    long standingBytes() {
        return cell.isWanted() || cell.standing().releasableCount() > 0
                ? cell.bytes()
                : cell.standing().parkedBytes();
    }

    /** Whether its groups are on their way out, as against parked, frozen by a swap, or held by an unreadable proxy. */
    boolean isLeaving() {
        return !cell.isWanted() && (cell.task() == CellTask.RELEASE || cell.task() == CellTask.SORT_GROUPS);
    }

    @Nullable
    PreparedRead<?> read() {
        CellLoad load = cell.load();
        return load == null ? null : load.read();
    }
}
