package dev.vicinity.inspector.internal.widget;

import com.simsilica.lemur.Panel;
import dev.vicinity.inspector.internal.draw.Box;
import dev.vicinity.inspector.internal.draw.Palette;

/**
 * Scrolls a list by whole rows, with the wheel over it or by a drag along its right edge. The list has widgets only for
 * the rows in sight, and fills them from {@link #firstRow}.
 */
public final class ScrollPane extends Overlay {
    public static final double BAR_WIDTH = 12;

    private static final double SHORTEST_THUMB = 24;

    private final WidgetKit kit;
    private final Panel thumb;
    private final int rowsShown;
    private int rows;
    private double first;

    public ScrollPane(WidgetKit kit, Panel list, int rowsShown) {
        this(kit, kit.plate(Palette.CLEAR, 0), list, kit.plate(Palette.CLEAR, 0), rowsShown);
    }

    private ScrollPane(WidgetKit kit, Panel behind, Panel list, Panel track, int rowsShown) {
        super(behind, kit.row().fill(list).add(track, BAR_WIDTH));
        this.kit = kit;
        this.rowsShown = rowsShown;
        thumb = kit.plate(Palette.CLEAR, 2);
        track.attachChild(thumb);
        WidgetKit.onResize(track, () -> scrollTo(first));
        kit.listen(behind, new Gesture() {
            @Override
            public void wheel(double x, double y, double notches) {
                scrollTo(first - notches * Math.max(1, rowsShown / 3));
            }
        });
        kit.listen(track, new Gesture() {
            @Override
            public void press(double x, double y, int button) {
                drag(x, y);
            }

            @Override
            public void drag(double x, double y) {
                if (hidden() > 0) {
                    scrollTo(hidden() * (y - thumbLength() / 2) / travel());
                }
            }
        });
    }

    public int firstRow() {
        return (int) Math.round(first);
    }

    public void setRows(int count) {
        if (count != rows) {
            rows = count;
            scrollTo(first);
        }
    }

    public void scrollTo(double row) {
        first = Math.max(0, Math.min(row, hidden()));
        kit.place(thumb, new Box(4, hidden() == 0 ? 0 : travel() * first / hidden(), 5, thumbLength()));
        kit.tint(thumb, hidden() == 0 ? Palette.CLEAR : Palette.DIMMED);
    }

    private int hidden() {
        return Math.max(0, rows - rowsShown);
    }

    private double travel() {
        return kit.heightOf(this) - thumbLength();
    }

    private double thumbLength() {
        return Math.max(SHORTEST_THUMB, kit.heightOf(this) * rowsShown / Math.max(rows, rowsShown));
    }
}
