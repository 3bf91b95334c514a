package dev.vicinity.inspector.internal.map;

import dev.vicinity.info.GroundTile;
import dev.vicinity.inspector.internal.draw.Box;
import dev.vicinity.inspector.internal.draw.Pen;
import java.awt.Color;
import java.awt.geom.Rectangle2D;

/** How a tile of terrain is drawn on the map: a face under the cells, and a rim over them. */
enum TileShade {
    SOLID("Ground", 0x3d3524, 0),
    COMING("Ground on its way", 0x211e19, 3);

    private static final Color RIM = new Color(0xd9c08a);

    /** Rims any closer together would hide the cells. */
    private static final double NARROWEST_WITH_A_RIM = 8;

    final String label;

    private final int rgb;
    private final double dash;

    TileShade(String label, int rgb, double dash) {
        this.label = label;
        this.rgb = rgb;
        this.dash = dash;
    }

    static TileShade of(GroundTile tile) {
        return tile.solid() ? SOLID : COMING;
    }

    void drawFace(Pen pen, Box box) {
        pen.fill(box, new Color(rgb));
    }

    void drawRim(Pen pen, Box box) {
        if (box.width() >= NARROWEST_WITH_A_RIM) {
            // The dashes of two neighbours would fill each other's gaps.
            Box own = dash > 0 ? box.inset(1.5, 1.5) : box;
            // Java would lay dashes along all of a rim that reaches far off the map.
            Rectangle2D rim = shape(own).createIntersection(shape(pen.bounds.inset(-2, -2)));
            if (!rim.isEmpty()) {
                pen.stroke(rim, 0.8, dash, RIM);
            }
        }
    }

    private static Rectangle2D shape(Box box) {
        return new Rectangle2D.Double(box.x(), box.y(), box.width(), box.height());
    }
}
