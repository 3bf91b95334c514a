package dev.vicinity.internal.schedule;

import dev.vicinity.internal.residency.Aim;
import dev.vicinity.internal.residency.Outlook;
import dev.vicinity.internal.residency.Place;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Lattice;
import dev.vicinity.internal.space.Torus;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Says whether a body must wait for content that it may be standing on. */
public final class Supports {
    /** How far around its middle the ground and the content under a body are looked at, at most. In metres. */
    public static final double WIDEST_MARGIN = 8;

    /** A source that is this near, in metres, is taken to go where the body goes. */
    private static final double ESCORT = 32;

    private final Manifest manifest;

    Supports(Manifest manifest) {
        this.manifest = manifest;
    }

    public boolean areLate(Vector3dc at, double margin) {
        Torus torus = manifest.torus;
        for (double x : torus.repeatsOfX(at.x())) {
            for (double z : torus.repeatsOfZ(at.z())) {
                Vector3d repeat = new Vector3d(x, at.y(), z);
                for (int i = 0; i < manifest.layers.size(); i++) {
                    if (isLate(manifest.layers.get(i), repeat, margin)) {
                        return true;
                    }
                }
            }
        }
        return false;
    }

    private boolean isLate(Layer layer, Vector3dc at, double margin) {
        Lattice lattice = layer.lattice;
        double reach = margin + layer.colliderReach();
        if ((lattice.isStacked() && lattice.rise(at.y(), layer.storey) > reach)
                || manifest.trail.latest().demand(layer.name).most() != Aim.ACTIVE) {
            return false;
        }
        if (mayBeHidden(layer, at, reach)) {
            return true;
        }
        boolean[] late = {false};
        layer.grid.around(at.x(), at.z(), reach, cell -> late[0] = late[0] || isLate(cell, at, margin));
        return late[0];
    }

    /** Whether the grid lacks cells around a point that a world file has, or that a generator is about to make. */
    private boolean mayBeHidden(Layer layer, Vector3dc at, double reach) {
        if (layer.pages == null && layer.sowing == null) {
            return false;
        }
        if (layer.isYetToLearnOf(layer.lattice.square(at.x(), at.z()))) {
            return true;
        }
        // A page is about twice as wide as the longest reach, so nine points meet all that are within it.
        for (int point = 0; point < 9 && layer.pages != null && layer.hasColliders(); point++) {
            CellKey square = layer.lattice.square(
                    at.x() + (point % 3 - 1) * reach, at.z() + (Math.floorDiv(point, 3) - 1) * reach);
            if (!layer.pages.knows(square) && isWorthWaitingFor(layer, layer.spot(square), at)) {
                return true;
            }
        }
        return false;
    }

    private boolean isLate(Cell cell, Vector3dc at, double margin) {
        if (cell.isLive() || cell.masked) {
            return false;
        }
        boolean isOverColliders = cell.footprint != null && cell.footprint.isWithin(margin, at);
        return cell.isMeantToRun()
                ? isOverColliders || cell.squareBox().isWithin(margin, at)
                : isOverColliders && isWorthWaitingFor(cell.layer, cell, at);
    }

    /** A body that has a source with it would wait for ever for a cell that the rule keeps out from there. */
    private boolean isWorthWaitingFor(Layer layer, Place place, Vector3dc at) {
        Outlook fromThere = manifest.trail.latest().withSourcesDrawnTo(at, ESCORT, layer.lattice.isStacked());
        return fromThere == null || fromThere.demand(layer.name).aim(place, Aim.RELEASED) == Aim.ACTIVE;
    }
}
