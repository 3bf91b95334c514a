package dev.vicinity.internal.stream.agenda;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.clock.Journey;
import dev.vicinity.internal.residency.Claim;
import dev.vicinity.internal.residency.Demand;
import dev.vicinity.internal.residency.Outlook;
import dev.vicinity.internal.residency.Reach;
import dev.vicinity.internal.space.Box;
import dev.vicinity.internal.space.Torus;
import dev.vicinity.internal.stream.cell.Layer;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The ground around the sources, with a margin, in which journeys are followed for a while. It never changes, so any thread may ask. */
final class WatchedArea {
    static final WatchedArea NONE = new WatchedArea(List.of(), null, Torus.NONE, Double.NEGATIVE_INFINITY);

    /** In metres. Another area is made when a source has crossed half of it. */
    private static final double MARGIN = 256;

    /** For how many seconds it holds. Another is made after half of that. */
    private static final double SECONDS = 60;

    private final List<Layer> layers;
    private final Int2ObjectMap<Layer> byShelf = new Int2ObjectOpenHashMap<>(1);
    private final Int2ObjectMap<List<Box>> boxesByShelf = new Int2ObjectOpenHashMap<>(1);
    private final List<List<Claim>> claimsByLayer = new ArrayList<>();
    private final Torus torus;
    private final double from;

    WatchedArea(List<Layer> layers, @Nullable Outlook outlook, Torus torus, double now) {
        this.layers = layers;
        this.torus = torus;
        this.from = now;
        for (Layer layer : layers) {
            List<Claim> claims = claims(requireNonNull(outlook), layer);
            claimsByLayer.add(claims);
            byShelf.put(layer.contentShelf(), layer);
            List<Box> boxes = new ArrayList<>(claims.size());
            for (Claim claim : claims) {
                Reach reach = claim.reach();
                double half = reach.extent(false) + layer.lattice().size() + MARGIN;
                boxes.add(new Box().enclose(reach.x(), 0, reach.z(), half, 0, half));
            }
            boxesByShelf.put(layer.contentShelf(), boxes);
        }
    }

    boolean isOld(double now) {
        return now < from || now >= oldAt();
    }

    double oldAt() {
        return from + SECONDS / 2;
    }

    /** Whether all that the sources may want lies well within it. */
    boolean covers(Outlook outlook) {
        for (int i = 0; i < layers.size(); i++) {
            List<Claim> now = claims(outlook, layers.get(i));
            List<Claim> then = claimsByLayer.get(i);
            if (now.size() != then.size()) {
                return false;
            }
            for (int each = 0; each < now.size(); each++) {
                Reach reach = now.get(each).reach();
                Reach watched = then.get(each).reach();
                double slack = watched.extent(false) - reach.extent(false) + MARGIN / 2;
                if (Math.abs(reach.x() - watched.x()) > slack || Math.abs(reach.z() - watched.z()) > slack) {
                    return false;
                }
            }
        }
        return true;
    }

    /** Null unless the shelf is that of a watched layer, and still is. Frame thread only. */
    @Nullable
    Layer layerOf(int shelf) {
        Layer layer = byShelf.get(shelf);
        return layer != null && layer.contentShelf() == shelf ? layer : null;
    }

    boolean meets(Box box) {
        for (List<Box> boxes : boxesByShelf.values()) {
            if (meets(boxes, box)) {
                return true;
            }
        }
        return false;
    }

    /** Whether a journey may enter it between a time and its end. */
    boolean meets(Hint hint, double now) {
        Journey journey = requireNonNull(hint.journey());
        return meets(
                boxesByShelf.getOrDefault(hint.address().shelf(), List.of()),
                journey.between(now, Math.max(now, from + SECONDS)));
    }

    private boolean meets(List<Box> boxes, Box box) {
        for (Box watched : boxes) {
            if (torus.wraps() ? !torus.shiftsOnto(box, watched).isEmpty() : watched.meets(box)) {
                return true;
            }
        }
        return false;
    }

    /** Every cell of a persistent layer is loaded, and brings its travellers with it. */
    private static List<Claim> claims(Outlook outlook, Layer layer) {
        Demand demand = outlook.demand(layer.name);
        return demand.isPersistent() ? List.of() : demand.claims();
    }
}
