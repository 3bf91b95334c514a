package dev.vicinity.inspector.internal.screen;

import dev.vicinity.ArtInfo;
import dev.vicinity.info.ArtFile;
import dev.vicinity.info.CellArt;
import dev.vicinity.info.Stats;
import dev.vicinity.inspector.internal.draw.Palette;
import dev.vicinity.inspector.internal.model.Unit;
import dev.vicinity.inspector.internal.model.Workspace;
import dev.vicinity.inspector.internal.widget.Caption;
import dev.vicinity.inspector.internal.widget.Strip;
import dev.vicinity.inspector.internal.widget.WidgetKit;
import java.util.ArrayList;
import java.util.List;

/** What the art weighs, and the heaviest files and cells among what stands. */
final class ArtPage {
    private static final double LINE = 18;
    private static final double GAP = 16;
    private static final double FIGURE = 64;
    private static final int ROWS = 6;

    /** Rows of a weight and a name, under a heading. */
    private static final class Ranking {
        private final List<Caption> weights = new ArrayList<>();
        private final List<Caption> names = new ArrayList<>();
        private final Strip panel;

        Ranking(WidgetKit kit, String heading) {
            panel = kit.column().add(new Caption(kit, kit.small).show(heading, Palette.MUTED), LINE);
            for (int i = 0; i < ROWS; i++) {
                weights.add(new Caption(kit, kit.body));
                names.add(new Caption(kit, kit.body));
                panel.add(kit.row().add(weights.get(i), FIGURE).fill(names.get(i)), LINE);
            }
        }

        void show(int row, String weight, String name) {
            weights.get(row).show(weight, Palette.ACCENT);
            names.get(row).show(name, Palette.TEXT);
        }
    }

    final Strip panel;

    private final Workspace workspace;
    private final Caption summary;
    private final Ranking files;
    private final Ranking cells;

    ArtPage(WidgetKit kit, Workspace workspace) {
        this.workspace = workspace;
        summary = new Caption(kit, kit.body);
        files = new Ranking(kit, "Heaviest files");
        cells = new Ranking(kit, "Cells with the most art");
        panel = kit.column()
                .add(summary, LINE)
                .gap(4)
                .fill(kit.row().fill(files.panel).gap(GAP).fill(cells.panel));
    }

    /** Costly: it passes over all that stands. */
    void weigh() {
        ArtInfo art = workspace.art();
        Stats stats = workspace.streaming().stats();
        long inUse = art.bytesInUse();
        summary.show(
                "Art: " + bytes(inUse) + " in use, " + bytes(Math.max(0, stats.bytesArt() - inUse))
                        + " cached or on its way, " + stats.models() + (stats.models() == 1 ? " model" : " models")
                        + ". Content: " + bytes(stats.bytesResident()) + ".",
                Palette.TEXT);
        List<ArtFile> heaviestFiles = art.heaviestFiles(ROWS);
        for (int row = 0; row < ROWS; row++) {
            ArtFile file = row < heaviestFiles.size() ? heaviestFiles.get(row) : null;
            files.show(row, file == null ? "" : bytes(file.bytes()), file == null ? "" : file.name());
        }
        List<CellArt> heaviestCells = art.heaviestCells(ROWS);
        for (int row = 0; row < ROWS; row++) {
            CellArt cell = row < heaviestCells.size() ? heaviestCells.get(row) : null;
            cells.show(row, cell == null ? "" : bytes(cell.bytes()), cell == null ? "" : label(cell));
        }
    }

    private static String label(CellArt cell) {
        return cell.key() + " of " + cell.layer() + " · "
                + cell.heaviestFiles().get(0).name();
    }

    private static String bytes(long bytes) {
        return Unit.BYTES.show((double) bytes);
    }
}
