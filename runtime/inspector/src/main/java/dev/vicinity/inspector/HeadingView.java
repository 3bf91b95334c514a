package dev.vicinity.inspector;

import com.jme3.scene.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The name over some knobs, with its switch and its links. */
final class HeadingView {
    private static final int MOST_POSITIONS = 3;
    private static final double POSITION = 54;
    private static final double LINK = 40;

    final Node node = new Node("heading");

    private final Bench bench;
    private final Words title;
    private final Words note;

    /** From the right. */
    private final List<Chip> positions = new ArrayList<>();

    private final Chip onMap;
    private final Chip more;
    private Row.Heading shown = new Row.Heading("", "", null);

    HeadingView(Kit kit, Bench bench, Box row) {
        this.bench = bench;
        Box box = row.part(-6, 0, row.width() + 6, row.height() - 4);
        kit.plate(node, box, Palette.RAISED, Kit.CORNER);
        title = new Words(kit, node, box.part(6, 3, box.width() - MOST_POSITIONS * POSITION - 12, 17), kit.strong);
        note = new Words(kit, node, box.part(6, 21, box.width() - 2 * LINK - 8, 16), kit.small);
        for (int i = 1; i <= MOST_POSITIONS; i++) {
            int fromRight = i;
            Box place = box.part(box.width() - 2 - i * POSITION, 2, POSITION, 19);
            positions.add(new Chip(kit, node, place, "", Chip.Look.LINK, () -> choose(fromRight)));
        }
        Box link = box.part(box.width() - LINK, 21, LINK, 16);
        more = new Chip(kit, node, link, "", Chip.Look.LINK, this::fold);
        onMap = new Chip(kit, node, link.part(-LINK, 0, LINK, 16), "", Chip.Look.LINK, () -> {
            bench.mapLayer = Objects.equals(shown.layer(), bench.mapLayer) ? null : shown.layer();
        });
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
        onMap.show("Map", Objects.equals(heading.layer(), bench.mapLayer) ? Chip.Look.LIT : Chip.Look.LINK);
        more.setVisible(heading.fold() != null);
        more.show(bench.unfolded.contains(heading.fold()) ? "Less" : "More", Chip.Look.LINK);
    }

    private void choose(int fromRight) {
        Row.Choice choice = shown.choice();
        if (choice != null && fromRight <= choice.labels().size()) {
            choice.choose().accept(choice.labels().size() - fromRight);
        }
    }

    private void fold() {
        Row.Fold fold = shown.fold();
        if (fold != null && !bench.unfolded.remove(fold)) {
            bench.unfolded.add(fold);
        }
    }
}
