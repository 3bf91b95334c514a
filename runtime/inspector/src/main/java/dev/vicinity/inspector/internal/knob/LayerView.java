package dev.vicinity.inspector.internal.knob;

import static java.util.Objects.requireNonNull;

import dev.vicinity.inspector.internal.draw.Palette;
import dev.vicinity.inspector.internal.model.Changes;
import dev.vicinity.inspector.internal.widget.BarSlider;
import dev.vicinity.inspector.internal.widget.Caption;
import dev.vicinity.inspector.internal.widget.Chip;
import dev.vicinity.inspector.internal.widget.Gesture;
import dev.vicinity.inspector.internal.widget.Strip;
import dev.vicinity.inspector.internal.widget.WidgetKit;
import dev.vicinity.option.Tuning.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** A layer in one line: its load radius, and under that its switch and how much of it stands. */
final class LayerView {
    private static final List<Double> POSITION_WIDTHS = List.of(30.0, 52.0, 46.0);

    final Strip panel;
    final DialControls controls;
    private final KnobContext context;
    private final Caption name;
    private final Caption brief;
    private final List<Chip> positions = new ArrayList<>();
    private Row.Heading heading = new Row.Heading("", "", null);
    private String remark = "";

    LayerView(KnobContext context) {
        this.context = context;
        WidgetKit kit = context.kit();
        name = context.tips()
                .add(
                        new Caption(kit, kit.strong),
                        () -> "The slider is the load radius of “" + heading.title()
                                + "”. Click the name to see only this layer on the map.");
        kit.listen(name, new Gesture() {
            @Override
            public void press(double x, double y, int button) {
                context.toggleOnMap(heading.layer());
            }
        });
        brief = context.tips()
                .add(new Caption(kit, kit.small), () -> heading.note().text() + ".\nLoad radius: " + remark + ".");
        controls = new DialControls(context, name);
        Strip lower = kit.row().padding(1, DialControls.GUTTER, 0, 0);
        for (double width : POSITION_WIDTHS) {
            int at = positions.size();
            positions.add(new Chip(kit, "", Chip.Look.LINK, () -> context.choose(heading, at)));
            lower.add(positions.get(at), width);
        }
        Chip more = new Chip(kit, "More", Chip.Look.LINK, () -> context.toggle(heading.fold()));
        lower.gap(8).fill(brief).add(more, 40).add(controls.tag, DialControls.FIELD);
        panel = kit.column().add(controls.line, BarSlider.HEIGHT).add(lower, 16);
    }

    void show(Row.Layer layer, Changes.Reading reading) {
        heading = layer.heading();
        remark = layer.load().remark().text();
        Row.Choice choice = requireNonNull(heading.choice());
        boolean isOnMap = Objects.equals(heading.layer(), context.map().layer());
        name.show(heading.title(), isOnMap ? Palette.ACCENT : choice.chosen() == 0 ? Palette.DIMMED : Palette.TEXT);
        brief.show(layer.brief().text(), layer.brief().idle() ? Palette.AMBER : Palette.MUTED);
        for (int i = 0; i < positions.size(); i++) {
            positions.get(i).show(choice.labels().get(i), i == choice.chosen() ? Chip.Look.CHOSEN : Chip.Look.QUIET);
        }
        Changes changes = context.workspace().changes;
        controls.show(
                layer.load(),
                reading,
                Scope.LAYER.fields().stream().map(layer.load().knob()::beside).anyMatch(changes::isUnsaved));
    }
}
