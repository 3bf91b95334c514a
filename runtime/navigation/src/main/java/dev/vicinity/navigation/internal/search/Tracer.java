package dev.vicinity.navigation.internal.search;

import dev.vicinity.navigation.internal.tile.HeightGrid;
import dev.vicinity.navigation.internal.tile.TileGrid;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Turns the passage that ends a search into a way's corners, with the heights of the floors under them. */
final class Tracer {
    /** How far, in metres, a way keeps from the mesh's own corners, so that one who follows it does not catch on them. */
    private static final double CORNER_GAP = 0.02;

    /** How much further than a step, in metres, the floor may be from the straight line between two corners. */
    private static final double HEIGHT_TOLERANCE = 0.05;

    /** The floor is looked at every so many cells. */
    private static final double STRIDE = 12;

    private final TileGrid grid;
    private final Spot start;
    private final List<Vector3dc> corners = new ArrayList<>();

    /** The floor since the last corner: x and z in cells, and y in metres. */
    private final List<Vector3d> profile = new ArrayList<>();

    private Tracer(TileGrid grid, Spot start) {
        this.grid = grid;
        this.start = start;
    }

    static Way trace(TileGrid grid, Spot start, Passage last, Way.End end) {
        Passage[] passages = new Passage[last.portals + 1];
        for (Passage each = last; each != null; each = each.before) {
            passages[each.portals] = each;
        }
        List<Corner> bends = new ArrayList<>();
        for (Corner each = last.end; each != null; each = each.before()) {
            bends.add(each);
        }
        Collections.reverse(bends);
        List<Tile> tiles = new ArrayList<>();
        for (Passage each : passages) {
            if (tiles.isEmpty() || tiles.get(tiles.size() - 1) != each.polygon.tile) {
                tiles.add(each.polygon.tile);
            }
        }
        Tracer tracer = new Tracer(grid, start);
        tracer.follow(passages, bends);
        return new Way(Collections.unmodifiableList(tracer.corners), end, tiles);
    }

    private void follow(Passage[] passages, List<Corner> bends) {
        corners.add(start.position());
        profile.add(new Vector3d(start.localX, start.y(), start.localZ));
        int next = Math.min(1, bends.size() - 1);
        for (int i = 1; i < passages.length; i++) {
            Corner from = bends.get(Math.max(0, next - 1));
            Corner to = bends.get(next);
            if (to.portals() == i && next + 1 < bends.size()) {
                walk(passages[i - 1], to.x(), to.z());
                bend(from, to, bends.get(++next));
            } else {
                Vector2d crossing = passages[i].crossing(from.x(), from.z(), to.x(), to.z());
                walk(passages[i - 1], crossing.x, crossing.y);
            }
        }
        Corner end = bends.get(bends.size() - 1);
        walk(passages[passages.length - 1], end.x(), end.z());
        endStretch(0, 0);
    }

    /** Notes the floor from the last point of the profile to another of the same polygon. */
    private void walk(Passage within, double x, double z) {
        Vector3d from = profile.get(profile.size() - 1);
        HeightGrid floor = within.polygon.outline.floor();
        int strides = floor.isLevel() ? 1 : 1 + (int) (Vector2d.distance(from.x, from.z, x, z) / STRIDE);
        for (int i = 0; i <= strides; i++) {
            double atX = from.x + (x - from.x) * i / strides;
            double atZ = from.z + (z - from.z) * i / strides;
            double height = floor.at(atX - within.tileX, atZ - within.tileZ);
            if (i > 0 || height != from.y) {
                profile.add(new Vector3d(atX, height, atZ));
            }
        }
    }

    private void bend(Corner from, Corner at, Corner to) {
        Vector2d outward = new Vector2d(at.x() - from.x(), at.z() - from.z())
                .normalize()
                .sub(new Vector2d(to.x() - at.x(), to.z() - at.z()).normalize());
        if (outward.length() > Polygon.ROUNDING) {
            outward.normalize(CORNER_GAP);
            endStretch(outward.x, outward.y);
        }
    }

    /** Makes a corner of the profile's last point, moved by so many metres. */
    private void endStretch(double dx, double dz) {
        Vector3d last = profile.get(profile.size() - 1);
        addRises(0, profile.size() - 1);
        corners.add(inWorld(last).add(dx, 0, dz));
        profile.clear();
        profile.add(last);
    }

    /** Adds corners between two points of the profile, until none is too far above or below the line. */
    private void addRises(int first, int last) {
        Vector3d from = profile.get(first);
        Vector3d to = profile.get(last);
        double alongX = to.x - from.x;
        double alongZ = to.z - from.z;
        double lengthSquared = alongX * alongX + alongZ * alongZ;
        double most = Math.min(grid.size().step(), grid.size().height() / 4) + HEIGHT_TOLERANCE;
        int furthest = -1;
        for (int i = first + 1; i < last && lengthSquared > 1; i++) {
            Vector3d point = profile.get(i);
            double share = ((point.x - from.x) * alongX + (point.z - from.z) * alongZ) / lengthSquared;
            double off = Math.abs(from.y + share * (to.y - from.y) - point.y);
            if (off > most) {
                most = off;
                furthest = i;
            }
        }
        if (furthest >= 0) {
            addRises(first, furthest);
            corners.add(inWorld(profile.get(furthest)));
            addRises(furthest, last);
        }
    }

    private Vector3d inWorld(Vector3dc point) {
        return new Vector3d(
                start.tileX * grid.side() + point.x() * grid.cell(),
                point.y(),
                start.tileZ * grid.side() + point.z() * grid.cell());
    }
}
