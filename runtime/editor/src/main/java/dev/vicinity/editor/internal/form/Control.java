package dev.vicinity.editor.internal.form;

import com.simsilica.lemur.Panel;
import com.simsilica.lemur.component.ColoredComponent;
import dev.vicinity.inspector.internal.draw.Box;
import dev.vicinity.inspector.internal.draw.Palette;
import dev.vicinity.inspector.internal.draw.Typeface;
import dev.vicinity.inspector.internal.widget.Caption;
import dev.vicinity.inspector.internal.widget.Chip;
import dev.vicinity.inspector.internal.widget.Gesture;
import dev.vicinity.inspector.internal.widget.LineEditor;
import dev.vicinity.inspector.internal.widget.WidgetKit;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** The widget of one {@link Part}. */
public final class Control {
    private static final double WIDEST_REMARK = 92;

    public final Panel widget;
    private final WidgetKit kit;
    private final Consumer<Runnable> runner;
    private final List<Caption> captions = new ArrayList<>(2);
    private Part part;

    Control(WidgetKit kit, Part first, double height, Consumer<Runnable> runner) {
        this.kit = kit;
        this.runner = runner;
        part = first;
        if (first instanceof Part.Text text) {
            widget = caption(text.isStrong() ? kit.strong : kit.body);
        } else if (first instanceof Part.Button) {
            widget = new Chip(kit, "", Chip.Look.PLAIN, this::act);
        } else if (first instanceof Part.Field || first instanceof Part.Filter) {
            widget = new LineEditor(kit, height, first instanceof Part.Field, this::entered);
        } else {
            widget = first instanceof Part.Entry entry ? entry(entry) : kit.plate(Palette.CLEAR, WidgetKit.CORNER);
            kit.listen(widget, new Gesture() {
                @Override
                public void release(double x, double y) {
                    if (new Box(0, 0, kit.widthOf(widget), kit.heightOf(widget)).contains(x, y)) {
                        act();
                    }
                }
            });
        }
    }

    public Part part() {
        return part;
    }

    /** Has a field take the keys, with its text selected. */
    public void takeKeys() {
        if (widget instanceof LineEditor line) {
            line.takeKeys();
            line.selectAll();
        }
    }

    /** Gives a filter what has been typed into it. */
    public void typed() {
        if (part instanceof Part.Filter filter && widget instanceof LineEditor line && line.hasKeys()) {
            filter.changed().accept(line.text());
        }
    }

    boolean canShow(Part other) {
        return other.getClass() == part.getClass()
                && other.width() == part.width()
                && !(other instanceof Part.Text text
                        && part instanceof Part.Text own
                        && text.isStrong() != own.isStrong())
                && !(other instanceof Part.Entry entry
                        && part instanceof Part.Entry shown
                        && entry.remark().isEmpty() != shown.remark().isEmpty());
    }

    /** A field that is being typed in keeps its text, and what it was for when the typing began. */
    void show(Part next) {
        if (widget instanceof LineEditor line && line.hasKeys()) {
            if (next instanceof Part.Filter filter
                    && filter.text().isEmpty()
                    && line.text().equals(filter.prompt())) {
                line.show("", Palette.TEXT);
            }
            part = next instanceof Part.Filter ? next : part;
            return;
        }
        part = next;
        if (next instanceof Part.Text text) {
            captions.get(0).show(text.text(), text.colour());
        } else if (next instanceof Part.Button button) {
            ((Chip) widget).show(button.text(), button.look());
        } else if (next instanceof Part.Field field) {
            ((LineEditor) widget).show(field.text(), field.colour());
        } else if (next instanceof Part.Filter filter) {
            ((LineEditor) widget)
                    .show(
                            filter.text().isEmpty() ? filter.prompt() : filter.text(),
                            filter.text().isEmpty() ? Palette.DIMMED : Palette.TEXT);
        } else if (next instanceof Part.Swatch swatch) {
            kit.tint(widget, swatch.colour());
        } else if (next instanceof Part.Entry entry) {
            ((ColoredComponent) widget.getBorder())
                    .setColor(kit.rgba(entry.isChosen() ? Palette.ACCENT : Palette.faded(Palette.RAISED, 0.4)));
            captions.get(0).show(entry.text(), entry.isChosen() ? Palette.WELL : Palette.TEXT);
            captions.get(1).show(entry.remark(), entry.isChosen() ? Palette.WELL : Palette.SUBDUED);
        }
    }

    void leave() {
        if (widget instanceof LineEditor line && line.hasKeys()) {
            line.leave();
        }
    }

    private Caption caption(Typeface face) {
        Caption caption = new Caption(kit, face);
        captions.add(caption);
        return caption;
    }

    private Panel entry(Part.Entry entry) {
        return kit.row()
                .plate(Palette.CLEAR, WidgetKit.CORNER)
                .padding(7, 0)
                .fill(caption(kit.body))
                .add(caption(kit.small), entry.remark().isEmpty() ? 1 : WIDEST_REMARK);
    }

    private void act() {
        runner.accept(
                part instanceof Part.Button button
                        ? button.action()
                        : part instanceof Part.Entry entry ? entry.action() : ((Part.Swatch) part).action());
    }

    private void entered(String text) {
        runner.accept(
                part instanceof Part.Field field ? () -> field.entered().accept(text) : ((Part.Filter) part).entered());
    }
}
