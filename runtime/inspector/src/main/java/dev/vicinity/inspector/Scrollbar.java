package dev.vicinity.inspector;

import com.jme3.scene.Node;
import com.simsilica.lemur.Panel;

/** Scrolls a list by whole rows, with the wheel over the list or by a drag along its right edge. */
final class Scrollbar {
    static final double WIDTH = 12;

    private static final double SHORTEST_THUMB = 24;

    private final Kit kit;
    private final Box track;
    private final Panel thumb;
    private final int rowsShown;
    private int rows;
    private double first;

    Scrollbar(Kit kit, Node parent, Box list, int rowsShown) {
        this.kit = kit;
        this.rowsShown = rowsShown;
        track = list.part(list.width() - WIDTH, 0, WIDTH, list.height());
        kit.listen(kit.plate(parent, list, Palette.CLEAR, 0), new Gesture() {
            @Override
            public void wheel(double x, double y, double notches) {
                scrollTo(first - notches * Math.max(1, rowsShown / 3));
            }
        });
        thumb = kit.plate(parent, track, Palette.CLEAR, 2);
        kit.listen(kit.plate(parent, track, Palette.CLEAR, 0), new Gesture() {
            @Override
            public void press(double x, double y, int button) {
                drag(x, y);
            }

            @Override
            public void drag(double x, double y) {
                if (hidden() > 0) {
                    scrollTo(hidden() * (y - track.y() - thumbLength() / 2) / (track.height() - thumbLength()));
                }
            }
        });
    }

    int firstRow() {
        return (int) Math.round(first);
    }

    void setRows(int count) {
        if (count != rows) {
            rows = count;
            scrollTo(first);
        }
    }

    void scrollTo(double row) {
        first = Math.max(0, Math.min(row, hidden()));
        double travel = hidden() == 0 ? 0 : (track.height() - thumbLength()) * first / hidden();
        kit.place(thumb, track.part(4, travel, 5, thumbLength()));
        kit.tint(thumb, hidden() == 0 ? Palette.CLEAR : Palette.DIMMED);
    }

    private int hidden() {
        return Math.max(0, rows - rowsShown);
    }

    private double thumbLength() {
        return Math.max(SHORTEST_THUMB, track.height() * rowsShown / Math.max(rows, rowsShown));
    }
}
