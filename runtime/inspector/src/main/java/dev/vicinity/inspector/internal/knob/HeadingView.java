package dev.vicinity.inspector.internal.knob;

import dev.vicinity.inspector.internal.draw.Palette;
import dev.vicinity.inspector.internal.widget.Caption;
import dev.vicinity.inspector.internal.widget.Chip;
import dev.vicinity.inspector.internal.widget.Strip;
import dev.vicinity.inspector.internal.widget.WidgetKit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The name over some knobs, with its switch and its links. */
final class HeadingView {
    private static final int MOST_POSITIONS = 3;
    private static final double POSITION = 54;
    private static final double LINK = 40;

    final Strip panel;

    private final KnobContext context;
    private final Caption title;
    private final Caption note;

    /** The positions of the switch, from the right. */
    private final List<Chip> positions = new ArrayList<>();

    private final Chip onMap;
    private final Chip more;
    private Row.Heading shown = new Row.Heading("", "", null);

    HeadingView(KnobContext context) {
        this.context = context;
        WidgetKit kit = context.kit();
        title = new Caption(kit, kit.strong);
        note = new Caption(kit, kit.small);
        Strip upper = kit.row().padding(0, 0, 0, 2).fill(title).gap(4);
        for (int i = MOST_POSITIONS; i > 0; i--) {
            int fromRight = i;
            positions.add(0, new Chip(kit, "", Chip.Look.LINK, () -> choose(fromRight)));
            upper.add(positions.get(0), POSITION);
        }
        more = new Chip(kit, "", Chip.Look.LINK, () -> context.toggle(shown.fold()));
        onMap = new Chip(kit, "", Chip.Look.LINK, () -> context.toggleOnMap(shown.layer()));
        Strip lower = kit.row().fill(note).gap(2).add(onMap, LINK).add(more, LINK);
        Strip plate = kit.column().plate(Palette.RAISED, WidgetKit.CORNER).padding(2, 6, 0, 0);
        plate.add(upper, 19).add(lower, 16);
        panel = kit.column().padding(0, DialControls.GUTTER - 6, 4, 0).fill(plate);
    }

    void show(Row.Heading heading) {
        shown = heading;
        boolean idle = heading.note().idle();
        Row.Choice choice = heading.choice();
        boolean isOff = choice != null && choice.chosen() == 0;
        title.show(heading.title(), idle || isOff ? Palette.DIMMED : Palette.TEXT);
        note.show(heading.note().text(), idle ? Palette.AMBER : Palette.MUTED);
        for (int i = 0; i < MOST_POSITIONS; i++) {
            int at = choice == null ? -1 : choice.labels().size() - 1 - i;
            positions.get(i).setVisible(at >= 0);
            if (choice != null && at >= 0) {
                Chip.Look chosen = idle ? Chip.Look.CHOSEN : Chip.Look.LIT;
                positions.get(i).show(choice.labels().get(at), at == choice.chosen() ? chosen : Chip.Look.QUIET);
            }
        }
        onMap.setVisible(heading.layer() != null);
        onMap.show("Map", Objects.equals(heading.layer(), context.map().layer()) ? Chip.Look.LIT : Chip.Look.LINK);
        more.setVisible(heading.fold() != null);
        more.show(context.state().unfolded.contains(heading.fold()) ? "Less" : "More", Chip.Look.LINK);
    }

    private void choose(int fromRight) {
        Row.Choice choice = shown.choice();
        if (choice != null && fromRight <= choice.labels().size()) {
            context.choose(shown, choice.labels().size() - fromRight);
        }
    }
}
