package dev.vicinity.inspector.internal.widget;

import com.jme3.math.Vector3f;
import com.simsilica.lemur.Axis;
import com.simsilica.lemur.Container;
import com.simsilica.lemur.FillMode;
import com.simsilica.lemur.Panel;
import com.simsilica.lemur.component.InsetsComponent;
import com.simsilica.lemur.component.SpringGridLayout;
import java.awt.Color;
import java.util.BitSet;

/**
 * A row or a column of widgets, each as thick as the strip. Lengths are given in points and end on whole pixels, since
 * text between pixels is blurred.
 */
public final class Strip extends Container {
    private final WidgetKit kit;
    private final Axis axis;
    private final Grid grid;

    Strip(WidgetKit kit, Axis axis) {
        this(kit, axis, new Grid(axis));
    }

    private Strip(WidgetKit kit, Axis axis, Grid grid) {
        super(grid, WidgetKit.STYLE);
        this.kit = kit;
        this.axis = axis;
        this.grid = grid;
        setBackground(null);
    }

    /** Adds a widget at the length that it prefers. */
    public Strip add(Panel widget) {
        addChild(widget);
        return this;
    }

    public Strip add(Panel widget, double length) {
        resize(widget, length);
        return add(widget);
    }

    /** Adds a widget that takes an equal share of the length that is left over. */
    public Strip fill(Panel widget) {
        grid.filling.set(grid.getChildren().size());
        return add(widget, 0);
    }

    public Strip gap(double length) {
        return add(blank(), length);
    }

    /** Adds a gap that takes an equal share of the length that is left over. */
    public Strip fillingGap() {
        return fill(blank());
    }

    /** Changes the length of one of the strip's widgets. */
    public void resize(Panel widget, double length) {
        Vector3f size = axis.getDirection().mult(kit.pixels(length));
        if (widget.getParent() == null || !size.equals(widget.getPreferredSize())) {
            widget.setPreferredSize(size);
        }
    }

    /** Colours the whole strip, with its padding. */
    public Strip plate(Color colour, double corner) {
        setBorder(kit.rounded(colour, corner));
        return this;
    }

    public Strip padding(double across, double down) {
        return padding(down, across, down, across);
    }

    public Strip padding(double top, double left, double bottom, double right) {
        // Lemur's order from the outside in is insets, border, background. Insets would shrink the plate too.
        setBackground(new InsetsComponent(kit.pixels(top), kit.pixels(left), kit.pixels(bottom), kit.pixels(right)));
        return this;
    }

    private static Panel blank() {
        Panel blank = new Panel(WidgetKit.STYLE);
        blank.setBackground(null);
        blank.setCullHint(CullHint.Always);
        return blank;
    }

    /** Lemur's own fill modes stretch the first cell, the last or all, and by fractions of a pixel. */
    private static final class Grid extends SpringGridLayout {
        private final BitSet filling = new BitSet();

        Grid(Axis axis) {
            super(axis, axis == Axis.X ? Axis.Y : Axis.X, FillMode.None, FillMode.ForcedEven);
        }

        @Override
        protected void distribute(
                float[] sizes, float[] prefs, float totalSize, float totalPref, FillMode fill, Axis axis) {
            super.distribute(sizes, prefs, totalSize, totalPref, fill, axis);
            if (fill == FillMode.None) {
                float spare = Math.max(0, totalSize - totalPref);
                int shares = filling.cardinality();
                for (int i = filling.nextSetBit(0); i >= 0; i = filling.nextSetBit(i + 1)) {
                    sizes[i] = (float) Math.ceil(spare / shares--);
                    spare -= sizes[i];
                }
            }
        }
    }
}
