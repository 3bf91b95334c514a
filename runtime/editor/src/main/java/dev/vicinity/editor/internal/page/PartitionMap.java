package dev.vicinity.editor.internal.page;

import dev.vicinity.editor.internal.index.Partition;
import dev.vicinity.editor.internal.session.Editor;
import dev.vicinity.editor.internal.session.Messages;
import dev.vicinity.info.CellEvent;
import dev.vicinity.inspector.internal.draw.Box;
import dev.vicinity.inspector.internal.draw.Palette;
import dev.vicinity.inspector.internal.draw.Pen;
import dev.vicinity.inspector.internal.draw.Typeface;
import dev.vicinity.inspector.internal.map.MapContent;
import dev.vicinity.inspector.internal.map.MapLens;
import dev.vicinity.inspector.internal.map.MapState;
import dev.vicinity.inspector.internal.model.Notice;
import dev.vicinity.inspector.internal.model.Unit;
import java.awt.Color;
import java.awt.geom.Ellipse2D;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Paints the cells of the whole map by what they hold, at the size that is being tried. */
public final class PartitionMap implements MapContent {
    private static final double MOST_CELLS_ACROSS = 400;
    private static final double AREA_STEP_IN_CELLS = 64;

    /** From few to as many as the budget allows. The colour-blind see it grow lighter. */
    private static final List<Color> RAMP =
            List.of(new Color(0x27406b), new Color(0x2a788e), new Color(0x35b779), new Color(0xe8e05a));

    private static final Color OVER = new Color(0xff5c33);
    private static final Color WIDE = new Color(0xff8ad8);

    public final MapState state = new MapState();
    boolean byBytes;
    int doublings;
    long entityBudget = 2000;
    long byteBudget = 64_000_000;

    private final Editor editor;
    private CellEvent.Square area = new CellEvent.Square(0, 0, 0, 0);

    public PartitionMap(Editor editor) {
        this.editor = editor;
        state.setContent(this);
        editor.map.stage.holdAlso(state.holds::areas);
    }

    /** The last that was worked out, or null. */
    @Nullable
    Partition partition() {
        return editor.inquiries.partition(
                new Partition.Request(doublings, state.layer(), area, entityBudget, byteBudget));
    }

    double cellSize() {
        return editor.map.document.layers().world().cellSize();
    }

    @Override
    public void paint(Pen pen, MapLens lens, CellEvent.Square inSight) {
        double step = AREA_STEP_IN_CELLS * cellSize();
        area = new CellEvent.Square(
                step * Math.floor(inSight.minX() / step),
                step * Math.floor(inSight.minZ() / step),
                step * Math.ceil(inSight.maxX() / step),
                step * Math.ceil(inSight.maxZ() / step));
        Partition partition = partition();
        if (partition == null) {
            return;
        }
        // Where layers overlap, the fullest cell is on top.
        List<Partition.Cell> cells = partition.inArea().stream()
                .sorted(Comparator.comparingLong(this::amount))
                .toList();
        for (Partition.Cell cell : cells) {
            Box box = boxOf(cell, lens);
            pen.fill(
                    box.width() > 5 ? box.part(0, 0, box.width() - 1, box.height() - 1) : box,
                    shade(amount(cell) / (double) most(partition)));
            if (box.width() > 44 && box.overlaps(pen.bounds)) {
                pen.setFont(Typeface.REGULAR, 11);
                pen.text(
                        pen.fitted(show(amount(cell)), box.width() - 6),
                        box.x() + 4,
                        box.y() + 15,
                        amount(cell) > 0.3 * most(partition) ? Palette.WELL : Palette.TEXT);
            }
        }
        for (Partition.Cell cell : cells) {
            Box box = boxOf(cell, lens);
            if (partition.request().isOver(cell)) {
                pen.frame(box, Math.min(3, box.width() / 2), OVER);
            }
            if (cell.hasWideGroup()) {
                double x = box.x() + box.width() / 2;
                double y = box.y() + box.height() / 2;
                double reach = Math.min(cell.reach() / lens.metresPerPoint(), 4 * pen.bounds.width());
                pen.stroke(new Ellipse2D.Double(x - reach, y - reach, 2 * reach, 2 * reach), 1.5, 5, WIDE);
                pen.dot(x, y, 3, WIDE);
            }
        }
    }

    @Override
    public void paintLegend(Pen pen) {
        Partition partition = partition();
        pen.setFont(Typeface.REGULAR, 12);
        int steps = 40;
        for (int i = 0; i < steps; i++) {
            pen.fill(new Box(4.0 * i, 5, 4.5, 11), shade(Math.pow((i + 0.5) / steps, 2)));
        }
        pen.text(
                "up to " + (partition == null ? "…" : show(most(partition)))
                        + (byBytes
                                ? " with their art"
                                : partition != null && most(partition) == 1 ? " entity" : " entities"),
                4.0 * steps + 8,
                15,
                Palette.MUTED);
        pen.frame(new Box(0, 24, 12, 12), 2, OVER);
        double left = 18 + pen.text("over the budget", 18, 34, Palette.MUTED) + 16;
        pen.dot(left + 4, 30, 3, WIDE);
        pen.text("a group far wider than its cell", left + 14, 34, Palette.MUTED);
        pen.text(
                "Click a cell for its figures. Double-click to fly there. Hold keeps a region loaded.",
                0,
                54,
                Palette.SUBDUED);
    }

    @Override
    public @Nullable Notice explain(double x, double z) {
        Partition partition = partition();
        List<String> lines = (partition == null ? List.<Partition.Cell>of() : partition.inArea())
                .stream()
                        .filter(cell -> cell.square().minX() <= x
                                && x < cell.square().maxX()
                                && cell.square().minZ() <= z
                                && z < cell.square().maxZ())
                        .map(cell -> cell.layer() + " " + cell.key() + ": "
                                + Messages.counted(cell.entities(), "entity", "entities") + ", "
                                + Unit.BYTES.show((double) cell.contentBytes()) + " and "
                                + Unit.BYTES.show((double) cell.artBytes()) + " of art")
                        .toList();
        return Notice.of(
                "At " + Math.round(x) + ", " + Math.round(z),
                lines.isEmpty() ? "The map has nothing there." : String.join("\n", lines));
    }

    @Override
    public double mostCellsAcross() {
        return Math.scalb(MOST_CELLS_ACROSS, Math.min(0, doublings));
    }

    private long amount(Partition.Cell cell) {
        return byBytes ? cell.bytes() : cell.entities();
    }

    private long most(Partition partition) {
        return Math.max(1, byBytes ? partition.mostBytes() : partition.mostEntities());
    }

    private String show(long amount) {
        return (byBytes ? Unit.BYTES : Unit.COUNT).show(byBytes ? Unit.rounded((double) amount, 2) : (double) amount);
    }

    private static Box boxOf(Partition.Cell cell, MapLens lens) {
        return lens.box(
                cell.square().minX(),
                cell.square().minZ(),
                cell.square().maxX(),
                cell.square().maxZ());
    }

    /** By the root of the share, so that the many light cells differ too. */
    private static Color shade(double share) {
        double along = Math.min(Math.sqrt(share), 0.999) * (RAMP.size() - 1);
        float[] from = RAMP.get((int) along).getRGBColorComponents(null);
        float[] to = RAMP.get((int) along + 1).getRGBColorComponents(null);
        float rest = (float) (along % 1);
        return new Color(
                from[0] + rest * (to[0] - from[0]),
                from[1] + rest * (to[1] - from[1]),
                from[2] + rest * (to[2] - from[2]));
    }
}
