package dev.vicinity.inspector.internal.map;

import dev.vicinity.info.FloorPolygon;
import dev.vicinity.inspector.internal.draw.Box;
import dev.vicinity.inspector.internal.draw.Palette;
import dev.vicinity.inspector.internal.draw.Pen;
import java.awt.Color;
import java.awt.geom.Path2D;
import java.util.List;
import org.joml.Vector3dc;

/** How the navigation mesh is drawn on the map: a tint over what can be walked on, so that obstacles show as gaps. */
final class MeshShade {
    static final String LABEL = "Walkable";

    private static final Color FACE = Palette.faded(new Color(0x5fe3d0), 0.45);
    private static final Color EDGE = Palette.faded(new Color(0x5fe3d0), 0.5);

    /** Further out than this many metres to a point, the polygons' edges would hide all else. */
    private static final double COARSEST_WITH_EDGES = 0.5;

    private MeshShade() {}

    static void draw(Pen pen, MapLens lens, List<FloorPolygon> floors) {
        if (floors.isEmpty()) {
            return;
        }
        // As one shape, neighbours show no seam and storeys are no brighter.
        Path2D all = new Path2D.Float(Path2D.WIND_NON_ZERO);
        for (FloorPolygon floor : floors) {
            Vector3dc last = floor.corners().get(floor.corners().size() - 1);
            all.moveTo(lens.across(last.x()), lens.down(last.z()));
            floor.corners().forEach(corner -> all.lineTo(lens.across(corner.x()), lens.down(corner.z())));
        }
        pen.fill(all, FACE);
        if (lens.metresPerPoint() <= COARSEST_WITH_EDGES) {
            pen.stroke(all, 0.5, 0, EDGE);
        }
    }

    static void drawSample(Pen pen, Box box) {
        pen.fill(box, FACE);
    }
}
