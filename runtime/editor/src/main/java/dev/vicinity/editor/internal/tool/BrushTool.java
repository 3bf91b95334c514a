package dev.vicinity.editor.internal.tool;

import dev.vicinity.editor.internal.command.Command;
import dev.vicinity.editor.internal.command.Populating;
import dev.vicinity.editor.internal.command.Template;
import dev.vicinity.inspector.internal.draw.Palette;
import dev.vicinity.option.LayerState;
import dev.vicinity.record.Stamp;
import java.util.concurrent.ThreadLocalRandom;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** Strews or erases copies of a template along a stroke, which is undone as one. */
public final class BrushTool implements Tool {
    public final Template template;
    public final boolean erases;
    private final Toolbox tools;
    private @Nullable Vector3d middle;
    private @Nullable Vector3d lastDab;
    private @Nullable Object stroke;
    private long revisionBefore;

    /** It refuses to strew a prefab that cannot be read. */
    public BrushTool(Toolbox tools, Template template, boolean erases) {
        if (!erases) {
            template.record(tools.editor.map.document.codec());
        }
        this.tools = tools;
        this.template = template;
        this.erases = erases;
    }

    @Override
    public String hint() {
        return (erases
                        ? "Drag to erase each “" + template.label() + "”"
                        : "Drag to strew “" + template.label() + "”, or with Shift to erase")
                + ". A right click or Esc ends";
    }

    @Override
    public void hover(Pointer at) {
        middle = tools.picker.ifInSight(tools.picker.ground(at, 0));
    }

    @Override
    public void leave() {
        middle = null;
    }

    @Override
    public void press(Pointer at) {
        stroke = new Object();
        lastDab = null;
        revisionBefore = tools.editor.map.document.revision();
        tools.showLayer();
        tools.editor.selection.clear();
        drag(at);
    }

    @Override
    public void drag(Pointer at) {
        hover(at);
        Options options = tools.options;
        if (stroke == null || middle == null) {
            return;
        }
        double step = options.brushRadius / 2;
        Vector3d from = lastDab;
        // A quick hand leaves no gaps, unless it leaps to the horizon.
        int dabs = from == null || from.distance(middle) > 20 * step ? 1 : (int) (from.distance(middle) / step);
        for (int i = 1; i <= dabs && stroke != null; i++) {
            Vector3d place = from == null ? middle : from.lerp(middle, i / (double) dabs, new Vector3d());
            lastDab = place;
            Command dab = erases || at.shift()
                    ? new Populating.Erase(template, this::isShown, place, options.brushRadius)
                    : new Populating.Strew(
                            template,
                            options.layer,
                            place,
                            options.brushRadius,
                            options.brushSpacing,
                            options.brushVariation,
                            ThreadLocalRandom.current().nextLong());
            stroke = tools.editor.run(dab, stroke) ? stroke : null;
        }
    }

    @Override
    public void release(Pointer at) {
        if (stroke != null && revisionBefore == tools.editor.map.document.revision()) {
            tools.editor.messages.say(
                    lastDab == null
                            ? Picker.OUT_OF_SIGHT
                            : erases || at.shift()
                                    ? "There is no “" + template.label() + "” there"
                                    : "There is no room there at this spacing");
        }
        stroke = null;
    }

    @Override
    public boolean cancel() {
        boolean wasPressed = stroke != null;
        if (wasPressed && revisionBefore != tools.editor.map.document.revision()) {
            tools.editor.undo();
        }
        stroke = null;
        return wasPressed;
    }

    @Override
    public void draw(Sketch sketch) {
        if (middle != null) {
            Stamp disc = new Stamp.Hole(Stamp.Outline.disc(middle.x, middle.z, tools.options.brushRadius));
            Stamps.draw(tools, sketch, disc, erases ? Palette.VERMILION : Palette.ACCENT);
        }
    }

    private boolean isShown(String layer) {
        return tools.editor.map.world.streaming().layers().stream()
                .anyMatch(each -> each.name().equals(layer) && each.effectiveState() == LayerState.ACTIVATED);
    }
}
