package dev.vicinity.inspector.internal.knob;

import com.simsilica.lemur.Panel;
import dev.vicinity.inspector.internal.draw.Palette;
import dev.vicinity.inspector.internal.model.Changes;
import dev.vicinity.inspector.internal.model.Provenance;
import dev.vicinity.inspector.internal.model.Unit;
import dev.vicinity.inspector.internal.model.Workspace;
import dev.vicinity.inspector.internal.widget.BarSlider;
import dev.vicinity.inspector.internal.widget.Caption;
import dev.vicinity.inspector.internal.widget.Chip;
import dev.vicinity.inspector.internal.widget.LineEditor;
import dev.vicinity.inspector.internal.widget.Strip;
import dev.vicinity.inspector.internal.widget.WidgetKit;
import dev.vicinity.option.Tuning.Scope;
import java.awt.Color;
import org.jspecify.annotations.Nullable;

/** What sets one knob: a slider and a field to type in, and a tag that says where the number came from and hands it back. */
final class DialControls implements BarSlider.Owner, LineEditor.Owner {
    /** The room on the left for the mark of an unsaved change. */
    static final double GUTTER = 9;

    /** Of the field, and of the tag that goes under it. */
    static final double FIELD = 98;

    final Strip line;
    final Chip tag;
    private final KnobContext context;
    private final Workspace workspace;
    private final Panel unsavedMark;
    private final BarSlider slider;
    private final LineEditor entry;
    private Row.@Nullable Dial dial;
    private Provenance provenance = Provenance.DEFAULT;
    private @Nullable Double scripts;
    private Changes.@Nullable Drag drag;
    private Row.@Nullable Dial dragged;

    DialControls(KnobContext context, Caption label) {
        this.context = context;
        workspace = context.workspace();
        WidgetKit kit = context.kit();
        unsavedMark = kit.plate(Palette.CLEAR, 2.5);
        slider = new BarSlider(kit, this);
        entry = new LineEditor(kit, BarSlider.HEIGHT, true, this);
        tag = context.tips().add(new Chip(kit, "", Chip.Look.LINK, this::handBack), this::explainTag);
        Strip gutter = kit.column().padding(9, 0, 0, 3).add(unsavedMark, 6);
        line = kit.row().add(gutter, GUTTER).add(label, 96).fill(slider).gap(8).add(entry, FIELD);
    }

    void show(Row.Dial shown, Changes.Reading reading, boolean isUnsaved) {
        if (entry.hasKeys() && dial != null && !dial.knob().equals(shown.knob())) {
            entry.leave();
        }
        dial = shown;
        provenance = reading.provenance(shown.knob());
        scripts = reading.scripts(shown.knob());
        boolean idle = shown.remark().idle();
        Color ink = idle ? Palette.DIMMED : shown.named() ? Palette.TEXT : Palette.MUTED;
        if (!entry.hasKeys()) {
            entry.show(shown.unit().show(shown.value()), ink);
        }
        Color bar = idle ? Palette.LINE : shown.named() ? Palette.ACCENT : Palette.DIMMED;
        slider.show(shown.range().fractionOf(shown.value()), bar, ink);
        context.kit().tint(unsavedMark, isUnsaved ? Palette.AMBER : Palette.CLEAR);
        switch (provenance) {
            case DEFAULT -> tag.show(isInherited(shown) ? "Inherited" : "Default", Chip.Look.QUIET);
            case SCRIPT -> tag.show("Script", Chip.Look.QUIET);
            case FILE -> tag.show("Tuning file  ×", Chip.Look.MARKED);
            case RUN -> tag.show("This run  ×", Chip.Look.WARNING);
        }
    }

    void stopTyping() {
        if (entry.hasKeys()) {
            entry.leave();
        }
    }

    void inherit() {
        Row.Dial own = dial;
        if (own != null) {
            workspace.attempt(own.label() + " was not changed", () -> workspace.changes.inherit(own.knob()));
        }
    }

    @Override
    public void grabbed() {
        if (dial != null) {
            dragged = dial;
            drag = workspace.changes.drag(dial.knob());
            showItsRings(dial);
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
            showItsRings(typed);
            workspace.attempt(
                    typed.label() + " was not changed",
                    () -> workspace.changes.set(typed.knob(), typed.unit().read(text)));
        }
    }

    /** The rings of a layer are only drawn while the map shows that layer. */
    private void showItsRings(Row.Dial moved) {
        if (moved.unit() == Unit.METRES) {
            context.map()
                    .setLayer(moved.knob().scope() == Scope.LAYER ? moved.knob().name() : null);
        }
    }

    private void handBack() {
        if (dial != null && provenance.isTuned()) {
            workspace.handBack(dial.knob());
        } else if (dial != null) {
            workspace.tell(dial.label() + " is not tuned", explainTag());
        }
    }

    private String explainTag() {
        if (dial == null) {
            return "";
        }
        String back = " Click to hand it back to the script, "
                + (scripts == null ? "which names none." : "at " + dial.unit().show(scripts) + ".");
        return switch (provenance) {
            case DEFAULT ->
                isInherited(dial)
                        ? "Nothing names this number here, so it is inherited."
                        : "Nothing names this number, so it is the default.";
            case SCRIPT -> "The level names this number, and no tuning overrides it.";
            case FILE -> "The tuning file sets this number." + back;
            case RUN -> "This number was set in this run, and is not saved." + back;
        };
    }

    private static boolean isInherited(Row.Dial shown) {
        return shown.knob().scope() != Scope.WORLD && !shown.named();
    }
}
