package dev.vicinity.inspector.internal.knob;

import com.simsilica.lemur.Panel;
import dev.vicinity.inspector.internal.draw.Palette;
import dev.vicinity.inspector.internal.model.Changes;
import dev.vicinity.inspector.internal.model.Workspace;
import dev.vicinity.inspector.internal.widget.BarSlider;
import dev.vicinity.inspector.internal.widget.Caption;
import dev.vicinity.inspector.internal.widget.Chip;
import dev.vicinity.inspector.internal.widget.LineEditor;
import dev.vicinity.inspector.internal.widget.Strip;
import dev.vicinity.inspector.internal.widget.WidgetKit;
import java.awt.Color;
import org.jspecify.annotations.Nullable;

/** One knob: a slider, a field to type in, and a remark. */
public final class DialView implements BarSlider.Owner, LineEditor.Owner {
    /** The room on the left for the mark of an unsaved change. */
    public static final double GUTTER = 9;

    final Strip panel;

    private final WidgetKit kit;
    private final Workspace workspace;
    private final Panel unsavedMark;
    private final Caption label;
    private final Caption remark;
    private final BarSlider slider;
    private final LineEditor entry;
    private final Chip handBack;
    private Row.@Nullable Dial dial;
    private Changes.@Nullable Drag drag;
    private Row.@Nullable Dial dragged;

    DialView(WidgetKit kit, Workspace workspace) {
        this.kit = kit;
        this.workspace = workspace;
        unsavedMark = kit.plate(Palette.CLEAR, 2.5);
        label = new Caption(kit, kit.body);
        remark = new Caption(kit, kit.small);
        slider = new BarSlider(kit, this);
        entry = new LineEditor(kit, BarSlider.HEIGHT, true, this);
        handBack = new Chip(kit, "Inherit", Chip.Look.LINK, this::handBack);
        Strip gutter = kit.column().padding(9, 0, 0, 3).add(unsavedMark, 6);
        Strip controls =
                kit.row().add(gutter, GUTTER).add(label, 92).fill(slider).gap(8).add(entry, 98);
        Strip remarks = kit.row().padding(0, GUTTER, 0, 0).fill(remark).add(handBack, 52);
        panel = kit.column().add(controls, BarSlider.HEIGHT).add(remarks, 16);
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
        Color bar = idle ? Palette.LINE : shown.named() ? Palette.ACCENT : Palette.DIMMED;
        slider.show(shown.range().fractionOf(shown.value()), bar, ink);
        kit.tint(unsavedMark, workspace.changes.unsaved().has(shown.knob()) ? Palette.AMBER : Palette.CLEAR);
        handBack.setVisible(shown.canBeHandedBack());
    }

    void stopTyping() {
        if (entry.hasKeys()) {
            entry.leave();
        }
    }

    @Override
    public void grabbed() {
        if (dial != null) {
            dragged = dial;
            drag = workspace.changes.drag(dial.knob());
        }
    }

    @Override
    public void draggedTo(double fraction) {
        Changes.Drag moving = drag;
        if (moving != null && dragged != null) {
            double value = dragged.range().valueAt(fraction);
            workspace.attempt(dragged.label() + " can go no further", () -> moving.moveTo(value));
        }
    }

    @Override
    public void entered(String text) {
        Row.Dial typed = dial;
        if (typed != null) {
            workspace.attempt(
                    typed.label() + " was not changed",
                    () -> workspace.changes.set(typed.knob(), typed.unit().read(text)));
        }
    }

    private void handBack() {
        Row.Dial own = dial;
        if (own != null) {
            workspace.attempt(own.label() + " was not changed", () -> workspace.changes.handBack(own.knob()));
        }
    }
}
