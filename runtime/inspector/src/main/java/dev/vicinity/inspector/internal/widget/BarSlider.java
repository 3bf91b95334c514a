package dev.vicinity.inspector.internal.widget;

import com.jme3.math.Vector3f;
import com.simsilica.lemur.Button;
import com.simsilica.lemur.DefaultRangedValueModel;
import com.simsilica.lemur.Insets3f;
import com.simsilica.lemur.Panel;
import com.simsilica.lemur.Slider;
import com.simsilica.lemur.event.CursorEventControl;
import com.simsilica.lemur.event.MouseEventControl;
import dev.vicinity.inspector.internal.draw.Box;
import dev.vicinity.inspector.internal.draw.Palette;
import java.awt.Color;
import java.util.List;

/** A slider from 0 to 1 on a bare track, which is filled up to the thumb. A press anywhere along it takes hold. */
public final class BarSlider extends Slider implements Gesture {
    public interface Owner {
        void grabbed();

        /** The fraction may lie outside 0 to 1. The thumb moves only once the owner shows a new one. */
        void draggedTo(double fraction);
    }

    public static final double HEIGHT = 24;

    private static final double THUMB = 14;
    private static final double BAR = 4;
    private static final double ABOVE_THE_BAR = (HEIGHT - BAR) / 2;

    private final WidgetKit kit;
    private final Owner owner;
    private final Panel filled;
    private double grip;
    private double lastX;

    public BarSlider(WidgetKit kit, Owner owner) {
        super(new DefaultRangedValueModel(0, 1, 0), WidgetKit.STYLE);
        this.kit = kit;
        this.owner = owner;
        Button thumb = getThumbButton();
        for (Button part : List.of(getDecrementButton(), getIncrementButton(), thumb)) {
            part.setText("");
            part.setShadowColor(null);
            part.setBackground(null);
            part.setPreferredSize(new Vector3f());
            part.removeControl(MouseEventControl.class);
            part.removeControl(CursorEventControl.class);
        }
        Vector3f size = new Vector3f(kit.pixels(THUMB), kit.pixels(THUMB), 0);
        thumb.setBackground(kit.rounded(Palette.TEXT, THUMB / 2 - 0.4));
        thumb.setPreferredSize(size);
        thumb.setSize(size);
        int above = kit.pixels(ABOVE_THE_BAR);
        getRangePanel().setInsets(new Insets3f(above, 0, kit.pixels(HEIGHT) - above - kit.pixels(BAR), 0));
        getRangePanel().setBackground(kit.rounded(Palette.RAISED, 1));
        setBackground(kit.rounded(Palette.CLEAR, 0));
        filled = kit.plate(Palette.ACCENT, 1);
        attachChild(filled);
        WidgetKit.onResize(this, this::fillToTheThumb);
        kit.listen(this, this);
    }

    public void show(double fraction, Color bar, Color thumb) {
        getModel().setValue(fraction);
        fillToTheThumb();
        kit.tint(filled, bar);
        kit.tint(getThumbButton(), thumb);
    }

    @Override
    public void press(double x, double y, int button) {
        owner.grabbed();
        double fromThumb = x - thumbMiddle();
        boolean onThumb = Math.abs(fromThumb) <= THUMB / 2;
        grip = onThumb ? fromThumb : 0;
        lastX = onThumb ? x : Double.NaN;
        drag(x, y);
    }

    @Override
    public void drag(double x, double y) {
        if (x != lastX) {
            lastX = x;
            owner.draggedTo((x - grip - THUMB / 2) / (kit.widthOf(this) - THUMB));
        }
    }

    private void fillToTheThumb() {
        kit.place(filled, new Box(0, ABOVE_THE_BAR, thumbMiddle(), BAR));
    }

    private double thumbMiddle() {
        return THUMB / 2 + getModel().getValue() * (kit.widthOf(this) - THUMB);
    }
}
