package dev.vicinity.inspector.internal.knob;

import dev.vicinity.inspector.internal.draw.Palette;
import dev.vicinity.inspector.internal.model.Changes;
import dev.vicinity.inspector.internal.model.Workspace;
import dev.vicinity.inspector.internal.widget.BarSlider;
import dev.vicinity.inspector.internal.widget.Caption;
import dev.vicinity.inspector.internal.widget.Chip;
import dev.vicinity.inspector.internal.widget.Strip;
import dev.vicinity.inspector.internal.widget.WidgetKit;

/** One knob, with a remark under it. */
final class DialView {
    private static final double LINK = 48;

    final Strip panel;
    final DialControls controls;
    private final Workspace workspace;
    private final Caption label;
    private final Caption remark;
    private final Strip remarks;
    private final Chip inherit;
    private String wholeRemark = "";

    DialView(KnobContext context) {
        WidgetKit kit = context.kit();
        workspace = context.workspace();
        label = new Caption(kit, kit.body);
        remark = context.tips().add(new Caption(kit, kit.small), () -> wholeRemark);
        controls = new DialControls(context, label);
        inherit = new Chip(kit, "Inherit", Chip.Look.LINK, controls::inherit);
        context.tips().add(inherit, "Name no number here, even if the script does.");
        remarks = kit.row()
                .padding(1, DialControls.GUTTER, 0, 0)
                .fill(remark)
                .add(inherit, LINK)
                .add(controls.tag, DialControls.FIELD);
        panel = kit.column().add(controls.line, BarSlider.HEIGHT).add(remarks, 16);
    }

    void show(Row.Dial shown, Changes.Reading reading) {
        boolean idle = shown.remark().idle();
        wholeRemark = shown.remark().text();
        label.show(shown.label(), idle ? Palette.DIMMED : Palette.TEXT);
        remark.show(wholeRemark, idle ? Palette.AMBER : Palette.SUBDUED);
        controls.show(shown, reading, workspace.changes.isUnsaved(shown.knob()));
        inherit.setVisible(shown.canInherit());
        remarks.resize(inherit, shown.canInherit() ? LINK : 0);
    }
}
