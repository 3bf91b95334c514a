package dev.vicinity.internal.residency;

import dev.vicinity.internal.space.Box;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Lattice;
import dev.vicinity.internal.space.Torus;
import org.jspecify.annotations.Nullable;

/**
 * What one source, from one point, asks of one layer. A source has several where it looks ahead or the map wraps.
 *
 * @param most the most that it asks of any cell
 * @param active where it asks for that, and not only for cells to be loaded; null for wherever it asks at all
 * @param least a cell is wanted from its outer distance on, and released inside its inner one
 */
public record Claim(
        Reach reach,
        double y,
        Aim most,
        @Nullable Band active,
        Band least,
        @Nullable Sight sight,
        double priority) {
    static final Band ANY_DISTANCE = new Band(0, 0);

    /** One that only its reach limits. */
    public static Claim plain(Reach reach, double y, Aim most) {
        return new Claim(reach, y, most, null, ANY_DISTANCE, null, 0);
    }

    Claim from(Reach other, double otherY) {
        return new Claim(other, otherY, most, active, least, sight, priority);
    }

    /** Infinite for a cell that another repeat of the source is nearer to. */
    public double distanceTo(Place place) {
        Lattice lattice = place.lattice();
        CellKey key = place.key();
        Torus torus = lattice.torus();
        if (torus.wraps()
                && !isEverywhere()
                && (isPastHalfway(lattice.middleX(key), reach.x(), torus.x())
                        || isPastHalfway(lattice.middleZ(key), reach.z(), torus.z()))) {
            return Double.POSITIVE_INFINITY;
        }
        Box content = reach.isSource() ? place.content() : null;
        if (content != null) {
            return content.distanceFrom(reach.x(), lattice.isStacked() ? y : content.centre().y, reach.z());
        }
        double across = reach.distanceTo(key, lattice);
        return lattice.isStacked() && reach.isSource() ? Math.hypot(across, lattice.rise(y, place.storey())) : across;
    }

    /** What it asks of a cell at that distance, whose aim has been {@code before}. */
    public Aim aim(Place place, double distance, Aim before) {
        boolean wasWanted = before != Aim.RELEASED;
        if (!reach.content().holds(distance, wasWanted)
                || isTooNear(distance, wasWanted)
                || !sees(place, distance, wasWanted)) {
            return Aim.RELEASED;
        }
        return active == null || active.holds(distance, before == Aim.ACTIVE) ? most : Aim.LOADED;
    }

    /** The far field goes all round, so that turning shows no hole. */
    public boolean holdsProxy(double distance, boolean wasWanted) {
        return reach.far().holds(distance, wasWanted) && distance >= least.outer();
    }

    public boolean isTooNear(double distance, boolean wasWanted) {
        return distance < (wasWanted ? least.inner() : least.outer());
    }

    public boolean sees(Place place, double distance, boolean wasWanted) {
        return sight == null || sight.holds(place, distance, wasWanted, reach.x(), y, reach.z());
    }

    public boolean isEverywhere() {
        return reach.content().inner() == Double.POSITIVE_INFINITY;
    }

    private static boolean isPastHalfway(double middle, double from, double period) {
        return period > 0 && Math.abs(middle - from) > period / 2;
    }
}
