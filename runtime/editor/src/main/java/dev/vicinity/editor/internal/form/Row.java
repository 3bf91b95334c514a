package dev.vicinity.editor.internal.form;

import com.simsilica.lemur.Container;
import com.simsilica.lemur.component.BorderLayout;
import dev.vicinity.inspector.internal.widget.Strip;
import dev.vicinity.inspector.internal.widget.WidgetKit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** The widgets of one line. They are built anew only when its kinds of control or their widths change. */
public final class Row {
    private static final double GAP = 4;

    public final Container panel = new Container(new BorderLayout(), WidgetKit.STYLE);
    private final WidgetKit kit;
    private final Consumer<Runnable> runner;
    private final double height;
    private final List<Control> controls = new ArrayList<>();

    /** {@code runner} runs what a control does, and says if that fails. */
    public Row(WidgetKit kit, double height, Consumer<Runnable> runner) {
        this.kit = kit;
        this.height = height;
        this.runner = runner;
        panel.setBackground(null);
    }

    public void show(List<Part> parts) {
        if (parts.size() != controls.size()
                || IntStream.range(0, parts.size())
                        .anyMatch(i -> !controls.get(i).canShow(parts.get(i)))) {
            build(parts);
        }
        for (int i = 0; i < parts.size(); i++) {
            controls.get(i).show(parts.get(i));
        }
    }

    public List<Control> controls() {
        return Collections.unmodifiableList(controls);
    }

    private void build(List<Part> parts) {
        controls.forEach(Control::leave);
        controls.clear();
        Strip strip = kit.row();
        for (Part part : parts) {
            Control control = new Control(kit, part, height, runner);
            if (!controls.isEmpty()) {
                strip.gap(GAP);
            }
            controls.add(control);
            if (part.width() == 0) {
                strip.fill(control.widget);
            } else {
                strip.add(control.widget, part.width());
            }
        }
        panel.clearChildren();
        panel.addChild(strip);
    }
}
