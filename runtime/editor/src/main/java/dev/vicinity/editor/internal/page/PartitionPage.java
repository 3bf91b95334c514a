package dev.vicinity.editor.internal.page;

import dev.vicinity.editor.internal.form.Lines;
import dev.vicinity.editor.internal.form.Numbers;
import dev.vicinity.editor.internal.form.Part;
import dev.vicinity.editor.internal.index.Partition;
import dev.vicinity.editor.internal.session.Question;
import dev.vicinity.editor.internal.tool.Toolbox;
import dev.vicinity.inspector.internal.draw.Palette;
import dev.vicinity.inspector.internal.model.Notice;
import dev.vicinity.inspector.internal.model.Unit;
import dev.vicinity.inspector.internal.widget.Chip;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** The figures and the settings of the partition view. */
public final class PartitionPage {
    private static final double LABEL = 104;

    private final Toolbox tools;
    private final PartitionMap map;

    /** The figures at the size that the cells have, to hold another against. */
    private @Nullable Partition present;

    public PartitionPage(Toolbox tools, PartitionMap map) {
        this.tools = tools;
        this.map = map;
    }

    /** {@code picked} is about the place that was clicked, and {@code leave} goes back to the 3D view. */
    public void addTo(Lines lines, @Nullable Notice picked, Runnable leave) {
        lines.add(
                Part.label(64, "Colour by"),
                Part.toggle(0, "Entities", !map.byBytes, () -> map.byBytes = false),
                Part.toggle(0, "Bytes", map.byBytes, () -> map.byBytes = true));
        lines.add(
                Part.label(64, "Budget"),
                Part.field(
                        0,
                        Unit.COUNT.show((double) map.entityBudget),
                        text -> map.entityBudget = budget(Unit.COUNT, text)),
                Part.field(
                        0,
                        Unit.BYTES.show((double) map.byteBudget),
                        text -> map.byteBudget = budget(Unit.BYTES, text)));
        addCellSize(lines);
        Partition partition = map.partition();
        if (partition == null) {
            lines.note("Counting…");
            return;
        }
        present = partition.request().doublings() == 0 ? partition : present;
        Partition other = partition.request().doublings() == 0 ? null : present;
        if (other != null) {
            lines.add(Part.gap(LABEL), Part.label(0, "would be"), Part.label(0, "is now"));
        }
        addFigure(lines, "Cells", Unit.COUNT, Partition::cells, partition, other);
        addFigure(
                lines,
                "Entities, mean",
                Unit.COUNT,
                each -> Math.round(each.entities() / Math.max(1.0, (double) each.cells())),
                partition,
                other);
        addFigure(lines, "Entities, most", Unit.COUNT, Partition::mostEntities, partition, other);
        addFigure(lines, "Bytes, most", Unit.BYTES, Partition::mostBytes, partition, other);
        addFigure(lines, "Over the budget", Unit.COUNT, Partition::over, partition, other);
        addFigure(lines, "With wide groups", Unit.COUNT, Partition::wide, partition, other);
        if (tools.editor.map.index.progress() < 1) {
            lines.paragraph("The map is still being indexed.", Palette.AMBER);
        }
        if (picked != null) {
            lines.add(Part.heading(picked.heading()), Part.quiet(22, "×", map.state::unpick))
                    .paragraph(picked.text(), Palette.TEXT);
        }
        addList(
                lines,
                "Over the budget",
                partition.worst(),
                cell -> Unit.COUNT.show((double) cell.entities()) + ", "
                        + Unit.BYTES.show(Unit.rounded((double) cell.bytes(), 2)),
                cell -> {
                    tools.flyTo(
                            (cell.square().minX() + cell.square().maxX()) / 2,
                            (cell.square().minZ() + cell.square().maxZ()) / 2);
                    leave.run();
                });
        addList(
                lines,
                "Far wider than their cells",
                partition.widest(),
                cell -> "reaches " + FindPage.away(cell.reach()),
                cell -> {
                    tools.choose(cell.widestRoot());
                    leave.run();
                });
    }

    private void addCellSize(Lines lines) {
        double size = Math.scalb(map.cellSize(), map.doublings);
        lines.add(
                Part.label(64, "Cell size"),
                new Part.Button(
                        36,
                        "÷ 2",
                        map.doublings > -Partition.Request.MOST_HALVINGS ? Chip.Look.PLAIN : Chip.Look.IDLE,
                        () -> tryOut(-1)),
                new Part.Text(0, Numbers.show(size) + " m", map.doublings == 0 ? Palette.TEXT : Palette.AMBER, true),
                new Part.Button(
                        36,
                        "× 2",
                        map.doublings < Partition.Request.MOST_DOUBLINGS ? Chip.Look.PLAIN : Chip.Look.IDLE,
                        () -> tryOut(1)),
                map.doublings == 0 ? Part.gap(54) : Part.toggle(54, "Apply", true, () -> askToApply(size)));
    }

    private void tryOut(int more) {
        int next = map.doublings + more;
        if (next < -Partition.Request.MOST_HALVINGS || next > Partition.Request.MOST_DOUBLINGS) {
            tools.editor.messages.say("Apply this size to go further");
        } else {
            map.doublings = next;
        }
    }

    private void askToApply(double size) {
        tools.editor.ask(new Question(
                "Cut the map into cells of " + Numbers.show(size) + " m?",
                List.of(
                        "This saves, and writes every cell’s file anew, so agree it with all who edit the map. It can be undone."),
                List.of(new Question.Answer("Cancel", () -> {}), new Question.Answer("Apply", () -> {
                    if (tools.editor.setCellSize(size)) {
                        map.doublings = 0;
                    }
                })),
                true));
    }

    private static void addFigure(
            Lines lines,
            String label,
            Unit unit,
            ToLongFunction<Partition> figure,
            Partition tried,
            @Nullable Partition present) {
        lines.add(
                Part.label(LABEL, label),
                Part.text(unit.show((double) figure.applyAsLong(tried))),
                Part.label(0, present == null ? "" : unit.show((double) figure.applyAsLong(present))));
    }

    private static void addList(
            Lines lines,
            String title,
            List<Partition.Cell> cells,
            Function<Partition.Cell, String> remark,
            Consumer<Partition.Cell> go) {
        if (!cells.isEmpty()) {
            lines.add(Part.heading(title));
        }
        cells.forEach(cell -> lines.add(
                new Part.Entry(0, cell.layer() + " " + cell.key(), remark.apply(cell), false, () -> go.accept(cell))));
    }

    private static long budget(Unit unit, String typed) {
        return (long) Numbers.within(unit.read(typed), 1, 1e15);
    }
}
