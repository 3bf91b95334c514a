package dev.vicinity.inspector;

import com.jme3.math.Vector3f;
import com.jme3.scene.Node;
import com.simsilica.lemur.Button;
import com.simsilica.lemur.DefaultRangedValueModel;
import com.simsilica.lemur.Insets3f;
import com.simsilica.lemur.Panel;
import com.simsilica.lemur.Slider;
import com.simsilica.lemur.event.CursorEventControl;
import com.simsilica.lemur.event.MouseEventControl;
import java.awt.Color;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One knob: a slider, a field to type in, and a remark. */
final class DialView implements Gesture, Entry.Owner {
    private static final double LABEL = 92;
    private static final double FIELD = 98;
    private static final double THUMB = 14;
    private static final double LINE = 24;

    final Node node = new Node("dial");

    private final Kit kit;
    private final Bench bench;
    private final Box track;
    private final Panel unsavedMark;
    private final Words label;
    private final Words remark;
    private final Slider slider = new Slider(new DefaultRangedValueModel(0, 1, 0), Kit.STYLE);
    private final Panel filled;
    private final Entry entry;
    private final Chip handBack;
    private Row.@Nullable Dial dial;
    private Changes.@Nullable Drag drag;
    private Row.@Nullable Dial dragged;
    private double grip;
    private double lastX;

    DialView(Kit kit, Bench bench, Box box) {
        this.kit = kit;
        this.bench = bench;
        track = box.part(LABEL, 0, box.width() - LABEL - FIELD - 8, LINE);
        unsavedMark = kit.plate(node, box.part(-9, 9, 6, 6), Palette.CLEAR, 2.5);
        label = new Words(kit, node, box.part(0, 0, LABEL, LINE), kit.body);
        remark = new Words(kit, node, box.part(0, LINE - 1, box.width() - 52, 17), kit.small);
        styleSlider();
        filled = kit.plate(node, track, Palette.ACCENT, 1);
        filled.setLocalTranslation(slider.getLocalTranslation().add(0, 0, 0.25f));
        entry = new Entry(kit, node, box.part(box.width() - FIELD, 0, FIELD, LINE), true, this);
        handBack = new Chip(
                kit, node, box.part(box.width() - 52, LINE, 52, 16), "Inherit", Chip.Look.LINK, this::handBack);
    }

    void show(Row.Dial shown) {
        if (entry.hasKeys() && dial != null && !dial.knob().equals(shown.knob())) {
            entry.leave();
        }
        dial = shown;
        boolean idle = shown.remark().idle();
        Color ink = idle ? Palette.DIMMED : shown.named() ? Palette.TEXT : Palette.MUTED;
        label.show(shown.label(), idle ? Palette.DIMMED : Palette.TEXT);
        remark.show(shown.remark().text(), idle ? Palette.AMBER : Palette.SUBDUED);
        if (!entry.hasKeys()) {
            entry.show(shown.unit().show(shown.value()), ink);
        }
        double fraction = shown.range().fractionOf(shown.value());
        slider.getModel().setValue(fraction);
        kit.place(filled, track.part(0, 10, THUMB / 2 + fraction * (track.width() - THUMB), 4));
        kit.tint(filled, idle ? Palette.LINE : shown.named() ? Palette.ACCENT : Palette.DIMMED);
        kit.tint(slider.getThumbButton(), ink);
        kit.tint(unsavedMark, bench.changes.unsaved().has(shown.knob()) ? Palette.AMBER : Palette.CLEAR);
        handBack.setVisible(shown.canBeHandedBack());
    }

    void hide() {
        if (entry.hasKeys()) {
            entry.leave();
        }
        node.removeFromParent();
    }

    @Override
    public void press(double x, double y, int button) {
        if (dial != null) {
            dragged = dial;
            drag = bench.changes.drag(dial.knob());
            double fromThumb = x - track.x() - THUMB / 2 - slider.getModel().getValue() * (track.width() - THUMB);
            boolean onThumb = Math.abs(fromThumb) <= THUMB / 2;
            grip = onThumb ? fromThumb : 0;
            lastX = onThumb ? x : Double.NaN;
            drag(x, y);
        }
    }

    @Override
    public void drag(double x, double y) {
        Changes.Drag moving = drag;
        if (moving != null && dragged != null && x != lastX) {
            lastX = x;
            double value = dragged.range().valueAt((x - grip - track.x() - THUMB / 2) / (track.width() - THUMB));
            bench.attempt(dragged.label() + " can go no further", () -> moving.moveTo(value));
        }
    }

    @Override
    public void entered(String text) {
        Row.Dial typed = dial;
        if (typed != null) {
            bench.attempt(
                    typed.label() + " was not changed",
                    () -> bench.changes.set(typed.knob(), typed.unit().read(text)));
        }
    }

    private void handBack() {
        Row.Dial own = dial;
        if (own != null) {
            bench.attempt(own.label() + " was not changed", () -> bench.changes.handBack(own.knob()));
        }
    }

    /** A bare track, which a press anywhere along it takes hold of. */
    private void styleSlider() {
        Button thumb = slider.getThumbButton();
        for (Button part : List.of(slider.getDecrementButton(), slider.getIncrementButton(), thumb)) {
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
        int above = kit.pixels(track.y() + 10) - kit.pixels(track.y());
        slider.getRangePanel().setInsets(new Insets3f(above, 0, kit.pixels(LINE) - above - kit.pixels(4), 0));
        slider.getRangePanel().setBackground(kit.rounded(Palette.RAISED, 1));
        slider.setBackground(kit.rounded(Palette.CLEAR, 0));
        kit.add(node, slider, track);
        kit.listen(slider, this);
    }
}
